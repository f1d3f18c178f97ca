import { expect, test } from 'vitest';
import { LIGHT_WORDS, MATERIAL_WORDS } from '../../../src/core/rays/index.ts';
import { AreaLight, createLog, Environment, memorySink, Model, Transform3 } from '../../../src/index.ts';
import { RaySceneReader } from '../../../src/view/rays/index.ts';
import { flag } from '../meshes/models.ts';
import { rig } from '../meshes/rig.ts';

function reading() {
  const made = rig();
  const reader = new RaySceneReader({ assets: made.assets, log: createLog({ sink: memorySink() }) });
  return { ...made, reader, read: () => reader.read([made.stage, made.viewStage]) };
}

test('a scene has the default sun until an Environment puts it out, and an area light has its radiance', () => {
  const { tick, read } = reading();
  const first = read();
  expect([first.lights.length, ...first.lights.subarray(3, 8)]).toEqual([LIGHT_WORDS, -1, 3, 3, 3, 1]);
  expect(read()).toBe(first);
  tick((world) => {
    world.spawn(Environment());
    world.spawn(Transform3({ y: 2 }), AreaLight({ intensity: 5, width: 4, height: 2, castShadows: true }));
  });
  expect([...read().lights]).toEqual(
    [0, 2, 0, 0, 5, 5, 5, 1, 2, 0, 0, 0, 0, 1, 0, 1].map((word) => expect.closeTo(word)),
  );
});

test("a model's primitives wear its variant, and go when it is unloaded", async () => {
  const { tick, read, reader, addModel, spawnModel, setAsset } = reading();
  const handle = addModel(await flag());
  const root = spawnModel(handle);
  const colors = () =>
    [0, MATERIAL_WORDS].map((at) =>
      read()
        .materials.subarray(at, at + 3)
        .join(''),
    );
  expect(colors()).toEqual(['100', '010']);
  tick((world) => (world.write(root, Model).variant = 'night'));
  expect(colors()).toEqual(['001', '010']);
  setAsset(handle, undefined);
  reader.noteAsset(handle);
  expect(read().instances).toHaveLength(0);
});
