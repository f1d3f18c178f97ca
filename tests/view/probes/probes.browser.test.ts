import { beforeAll, expect, test } from 'vitest';
import { encoded, meanError, STEPS } from '../../../bench/light/truth-steps.js';
import { tracePicture } from '../../../src/core/rays/index.ts';
import { Camera3, Quat, worldMatrix3 } from '../../../src/index.ts';
import { inRayScene } from '../../../src/tools/bake/ray-scene.ts';
import { describeBackends, useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';
import { bake, block, cornell, hut, projectOf, RULES, walls, xyz } from './rooms.ts';

const browser = useBrowser();
const ON = { effects: { bakedLight: {} } };
let call;

beforeAll(async () => {
  ({ call } = await browser.open('tests/view/probes/page.ts'));
}, 60_000);

/** Bakes a scene once, for the first test that asks. */
function bakedOnce(entities, look) {
  let baking;
  async function start() {
    const { bytes, cooked } = await bake(projectOf(entities));
    const seen = look && (await inRayScene({ ...cooked, rules: RULES }, 'room', look));
    return { seen, draw: (shots) => call('draw', entities, Buffer.from(bytes).toString('base64'), shots) };
  }
  return () => (baking ??= start());
}

const box = bakedOnce(
  cornell({ spacing: 0.7, samples: 256 }, { resolution: 64, samples: 12 }),
  (scene, tick) => {
    const eye = tick.first([Camera3]);
    const camera = { matrix: worldMatrix3(tick, eye), fov: tick.get(eye, Camera3).fieldOfView };
    return encoded(tracePicture(scene, { width: 64, height: 64, samples: 64, camera }));
  },
);

/** Two rooms of different colours, each with a probe, over one polished floor. The wall between them has a wide door. */
const suite = bakedOnce([
  { id: 'ship', Transform3: { x: 3, rotation: Quat.fromEuler(0, 0.5, 0) } },
  ...[
    ...walls(0, [6, 2.4, 4]),
    block([0, 0, 0], [6, 0.3, 4], { color: '#eee', metallic: 1, roughness: 0.1 }),
    block([0, 1.2, -1.6], [0.2, 2.4, 0.8]),
    block([-1.5, 1.1, -2], [1.6, 1.2, 0.02], { emissive: '#f73', emissiveStrength: 5 }),
    block([1.5, 1.1, -2], [1.6, 1.2, 0.02], { emissive: '#39f', emissiveStrength: 5 }),
    ...[-1.55, 1.55].map((x) => ({
      ReflectionProbe: { size: xyz(2.9, 2.4, 4), resolution: 64, samples: 6 },
      Transform3: { x, y: 1.2 },
    })),
    {
      ...block([0, 0.6, -0.2], [0.7, 0.7, 0.7], { metallic: 1, roughness: 0.4 }),
      Mesh: { shape: 'sphere' },
      NotBaked: {},
    },
    { Camera3: { fieldOfView: 1.5 }, Transform3: { y: 1.2, z: 1.9, rotation: Quat.fromEuler(-0.25, 0, 0) } },
  ].map((entity) => ({ ...entity, parent: 'ship' })),
  { Environment: {} },
]);

const EYE = { id: 'eye', parent: 'hut', Camera3: { fieldOfView: 2.2 }, Transform3: { y: 1.1 } };
const huts = [
  [0, 0, 0],
  [0.3, 0.6, 0.2],
  [0.62, 0.78, 0.9],
].map((turn) => bakedOnce([...hut(turn), EYE]));
const brightest = ({ data }) =>
  data.reduce((most, byte, at) => (at % 4 < 3 ? Math.max(most, byte) : most), 0);

test(
  "the Cornell box's error against the path tracer falls with the volume, the probe and occlusion",
  { tags: ['long'] },
  async () => {
    const { draw, seen } = await box();
    await call('start', 'webgpu', 64, 64);
    const errors = (await draw(STEPS)).map(({ data }) => meanError(data, seen));
    expect(errors).toEqual(errors.toSorted((one, other) => other - one));
    expect(new Set(errors).size).toBe(STEPS.length);
    expect(errors.at(-1)).toBeLessThan(errors[0] / 5);
  },
);

describeBackends((backend) => {
  beforeAll(() => call('start', backend, 128, 128));

  test('lights the Cornell box', async () => {
    const [picture] = await (await box()).draw([ON]);
    await expectGolden('probes-cornell', picture, { allowedPixels: 40 });
  });

  test('projects and blends reflections, which move with their room', async () => {
    const moved = { entities: { ship: { x: -4000, y: 20, rotation: Quat.fromEuler(0.4, 2, 0) } } };
    for (const picture of await (await suite()).draw([ON, moved]))
      await expectGolden('probes-rooms', picture, { allowedPixels: 40 });
  });

  test('lets none of a sky of 100 through a wall of 20 cm, at any angle to the grid', async () => {
    const shots = [0, 0.5, 1, 1.5].map((turn) => ({
      ...ON,
      entities: { eye: { y: 1.1, rotation: Quat.fromEuler(0, turn * Math.PI, 0) } },
    }));
    for (const baked of huts) {
      const pictures = await (await baked()).draw([...shots, { effects: { bakedLight: { volumes: 0 } } }]);
      expect(pictures.map(brightest)).toEqual([0, 0, 0, 0, 255]);
    }
  });
});
