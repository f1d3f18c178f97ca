import { expect, test } from 'vitest';
import { DirectionalLight, Mesh, PointLight, SpotLight, Transform3 } from '../../../src/index.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { cookGltf, everything } from '../../tools/cook/models/support.ts';
import { rig } from '../meshes/rig.ts';

const shadowPasses = ({ passes }) => passes.filter(({ label }) => label.includes('shadow'));

test('lights that arrive in play make no pipeline', async () => {
  const { world, renderer, device, frame } = rig();
  const sun = world.spawn(DirectionalLight({ castShadows: false }));
  world.spawn(Transform3, Mesh);
  await renderer.warm([]);
  expect(shadowPasses(frame())).toEqual([]);
  const { pipelines } = device.live;
  world.add(sun, DirectionalLight);
  world.spawn(Transform3({ z: 2 }), SpotLight({ castShadows: true }));
  expect(shadowPasses(frame()).filter(({ draws }) => draws.length > 0).length).toBeGreaterThan(1);
  expect(device.live.pipelines).toBe(pipelines);
});

test('a mesh that moves redraws the one face of a lamp that sees it, and then none', () => {
  const { world, renderer, frame, viewpoint } = rig();
  world.spawn(DirectionalLight({ castShadows: false }));
  world.spawn(PointLight({ castShadows: true }));
  const box = world.spawn(Transform3({ x: 3 }), Mesh);
  const drawn = () => frame(viewpoint(), viewpoint({ position: { z: 9 } })) && renderer.stats.shadowMapsDrawn;
  expect([drawn(), drawn()]).toEqual([12, 0]);
  world.add(box, Transform3({ x: 4 }));
  expect([drawn(), drawn()]).toEqual([2, 0]);
  world.add(box, Transform3({ y: 4 }));
  expect([drawn(), drawn()]).toEqual([4, 0]);
});

test("a model's directional light keeps glTF's intensity of 1 where its file gives none", async () => {
  const lights = [{ type: 'directional' }, { type: 'point' }, { type: 'spot', spot: {} }];
  const cooked = await cookGltf(everything().with({ extensions: { KHR_lights_punctual: { lights } } }));
  const { world, addModel, spawnModel } = rig();
  spawnModel(addModel(cooked));
  const intensities = [DirectionalLight, PointLight].map(
    (kind) => world.get(world.first([kind]), kind).intensity,
  );
  expect(intensities).toEqual([1, 1]);
});

test('lights and their shadows return on a new device, and follow a restored snapshot', () => {
  const { world, renderer, frame } = rig();
  world.spawn(Transform3, Mesh);
  const lamp = world.spawn(Transform3({ z: 2 }), SpotLight({ castShadows: true }));
  frame();
  const { lamps, shadowMapsDrawn } = renderer.stats;
  const snapshot = world.snapshot();
  renderer.rebuild(createNullDevice({ canvas: { width: 64, height: 64 } }));
  frame();
  expect(renderer.stats).toMatchObject({ lamps: 1, shadowMapsDrawn });
  world.despawn(lamp);
  frame();
  expect(renderer.stats.lamps).toBe(0);
  world.restore(snapshot);
  frame();
  expect(renderer.stats.lamps).toBe(lamps);
});
