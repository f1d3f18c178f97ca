import { Camera3, Environment, Quat, Transform3 } from 'tickwright';
import { ambientOcclusion, screenReflections, view3, type Effect } from 'tickwright/view';
import { content } from '#content';
import { EYE, LENS, OCCLUSION, REFLECTIONS } from '../rules/workload.ts';

const EFFECTS = new Map<string, Effect[]>([
  ['occlusion', [ambientOcclusion(OCCLUSION)]],
  ['reflections', [screenReflections(REFLECTIONS)]],
]);

export default view3({
  toneMap: 'none',
  msaa: false,
  effects: EFFECTS.get(new URLSearchParams(location.search).get('scene')!) ?? [],
  start(frame) {
    const [x, y, z] = EYE;
    frame.spawn(Transform3({ x, y, z, rotation: Quat.lookAlong({ x: -x, y: -y, z: -z }) }), Camera3(LENS));
    frame.spawn(Environment({ map: content.sky }));
  },
});
