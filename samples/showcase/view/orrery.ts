import { childOf, keyframes, Mesh, PointLight, Quat, TAU, track, Transform3 } from 'tickwright';
import type { Frame3 } from 'tickwright/view';
import { ORRERY } from '../rules/island.ts';
import { around } from './buildings.ts';
import { BRASS, glowing, lacquer, METAL } from './finishes.ts';
import { BOX, hoop, Sculpture, turned } from './sculpture.ts';

const SUN_HEIGHT = 3.3;
const RINGS = 2.25;
const PLANETS = [
  { color: '#e8dcc4', size: 0.3, orbit: 0.8, year: 7, phase: 0.85 },
  { color: '#1f7fd0', size: 0.5, orbit: 1.25, year: 13, phase: 0.2 },
  { color: '#d8402a', size: 0.42, orbit: 1.7, year: 22, phase: 0.66 },
  { color: '#1fa58c', size: 0.64, orbit: 2.75, year: 40, phase: 0.27 },
] as const;

/** One turn about Y in a second. It has a key at each third, since a rotation takes the short way. */
export const Turning = keyframes('Turning', {
  loop: true,
  tracks: [
    track(
      Transform3,
      'rotation',
      [0, 1 / 3, 2 / 3, 1].map((time) => [time, Quat.fromEuler(0, time * TAU, 0)] as const),
    ),
  ],
});

const ball = (size: number) => ({ x: size, y: size, z: size });

export function spawnOrrery(frame: Frame3) {
  const orrery = childOf(frame.spawn(Transform3({ x: ORRERY.x, y: ORRERY.y, z: ORRERY.z })));
  const drum = new Sculpture().smooth(
    turned(32, [1.3, 0], [1.3, 0.15], [1.05, 0.35], [1, 0.6], [1.15, 0.85], [1.15, 0.9], [0, 0.9]),
    '#fff',
  );
  frame.spawn(orrery, Transform3, Mesh, drum.geometry(), lacquer('#8f1418'));

  const stand = new Sculpture()
    .smooth(hoop(32, 1.4, 0.2, 0.14), BRASS, { y: 0.07 })
    .smooth(hoop(32, 1.22, 0.2, 0.08), BRASS, { y: 0.88 })
    .smooth(turned(16, [0.55, 0.9], [0.2, 1.2], [0.1, 1.5], [0.1, 2.2], [0.05, 2.4], [0.05, 3]), BRASS)
    .smooth(hoop(48, RINGS, 0.15, 0.12), BRASS, { y: SUN_HEIGHT, rotation: Quat.fromEuler(TAU / 4, 0.25, 0) })
    .smooth(hoop(48, 2.2, 0.05, 0.22), BRASS, { y: SUN_HEIGHT, rotation: Quat.fromEuler(0.35, 0, 0.35) })
    .smooth(turned(8, [0.05, 0], [0.13, 0.15], [0.03, 0.3], [0, 0.7]), BRASS, { y: SUN_HEIGHT + 2.2 });
  frame.spawn(orrery, Transform3, Mesh, stand.geometry(), METAL);

  const colure = new Sculpture().smooth(hoop(48, 2.1, 0.08, 0.07), BRASS, {
    y: SUN_HEIGHT,
    rotation: Quat.fromEuler(TAU / 4, 0, 0),
  });
  for (let i = 0; i < 28; i++)
    colure.faceted(BOX, BRASS, { ...around(i / 28, 0.92, 1), size: [0.1, 0.09, 0.18] });
  colure.faceted(hoop(28, 0.88, 0.5, 0.09), BRASS, { y: 1 });
  frame.spawn(orrery, Transform3, Turning({ speed: -1 / 60, time: 0.2 }), Mesh, colure.geometry(), METAL);

  frame.spawn(
    orrery,
    Transform3({ y: SUN_HEIGHT, scale: ball(0.8) }),
    Mesh({ shape: 'sphere', castShadows: false }),
    glowing('#ffb42e', 4),
    PointLight({ color: '#ffc27a', intensity: 14, range: 9, castShadows: true }),
  );

  for (const [i, { color, size, orbit, year, phase }] of PLANETS.entries()) {
    const elbow = { x: 0, y: 2.3 - i * 0.25, z: orbit };
    const planet = { ...elbow, y: SUN_HEIGHT };
    const brass = new Sculpture()
      .smooth(hoop(12, 0.19, 0.12, 0.14), BRASS, { y: elbow.y })
      .rod({ ...elbow, z: 0 }, elbow, 0.035, BRASS)
      .rod(elbow, planet, 0.028, BRASS);
    if (orbit > RINGS)
      brass.faceted(hoop(24, size, 0.18, 0.02), BRASS, { ...planet, rotation: Quat.fromEuler(0.3, 0, 0.4) });
    const arm = frame.spawn(
      orrery,
      Transform3,
      Turning({ speed: 1 / year, time: phase }),
      Mesh,
      brass.geometry(),
      METAL,
    );
    frame.spawn(
      childOf(arm),
      Transform3({ ...planet, scale: ball(size) }),
      Mesh({ shape: 'sphere' }),
      lacquer(color),
    );
  }
}
