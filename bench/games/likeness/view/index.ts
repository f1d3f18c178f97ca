import { Animator, assetHandle, Environment, type Entity } from 'tickwright';
import { view3, type ToneMap } from 'tickwright/view';

interface Case {
  name: string;
  environment: string | null;
  toneMap: ToneMap;
  /** In multiples of the default `levelError`. */
  coarseness: number;
  clip?: string;
  time?: number;
}

export default view3({
  background: '#0000',
  // Edges would differ, since OpenGL's pattern of samples is WebGPU's upside down.
  msaa: false,
  shadows: false,
  start(frame) {
    const { levelError } = frame.graphics;
    let shown: Entity[] = [];
    function showCase({ name, environment, toneMap, coarseness, clip, time = 0 }: Case): void {
      for (const entity of shown) frame.despawn(entity);
      const pose = clip ? [Animator({ clip, time, speed: 0, fade: 0, rootMotion: false })] : [];
      const light = environment ? { map: assetHandle('environment', environment) } : { intensity: 0 };
      shown = [frame.spawn(assetHandle('model', `${name}/model`), ...pose), frame.spawn(Environment(light))];
      frame.graphics.toneMap = toneMap;
      frame.graphics.levelError = levelError * coarseness;
    }
    Object.assign(globalThis, { showCase });
  },
});
