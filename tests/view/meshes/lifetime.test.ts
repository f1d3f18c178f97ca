import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  assetHandle,
  Fog,
  Geometry,
  Material,
  Mesh,
  MeshGroup,
  PointLight,
  SpotLight,
} from '../../../src/index.ts';
import { PRIMITIVES } from '../../../src/sim/appearance/index.ts';
import { Ranges } from '../../../src/view/render/index.ts';
import { arm, flag } from './models.ts';
import { at, meshDraws, recorded, TRIANGLE, uploadsOf } from './recorded.ts';

const MODELS = await Promise.all([arm(), flag()]);
const IMAGE = assetHandle('image', 'bricks');
const BRICKS = {
  entry: { width: 2, height: 2, frames: [{ x: 0, y: 0, width: 2, height: 2 }] },
  pixels: new Uint8Array(16),
};
const SMALL = { size: [8, 8], settings: { shadows: { size: 64 } } };

/** That many triangles, whose first corner is at x = `mark`. */
const strip = (triangles, mark = 0) =>
  Geometry({
    positions: Float32Array.from({ length: triangles * 9 }, (_, i) => (i === 0 ? mark : TRIANGLE[i % 9])),
  });
const poolsOf = (device) => [...device.objects].filter(({ label }) => label.endsWith('pool'));

describe('pools', () => {
  test('ranges never overlap, and all come back', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -20, max: 20 }), { maxLength: 200 }), (steps) => {
        const ranges = new Ranges();
        const held = [];
        for (const step of steps) {
          if (step > 0) held.push([ranges.take(step), step]);
          else if (held.length > 0) ranges.give(...held.splice(-step % held.length, 1)[0]);
        }
        held.sort(([a], [b]) => a - b);
        held.forEach(([start, size], nth) =>
          expect(start + size).toBeLessThanOrEqual(held[nth + 1]?.[0] ?? ranges.end),
        );
        for (const range of held) ranges.give(...range);
        expect([ranges.end, ranges.used]).toEqual([0, 0]);
      }),
      { seed: 1 },
    );
  });

  test('one grows and shrinks without disturbing what stays in it, and goes with its last mesh', () => {
    const { world, box, frame, settle, device } = recorded(SMALL);
    const marks = () => meshDraws(frame()).map((draw) => draw.attribute('position')[0][0]);
    const bytes = () => poolsOf(device).map(({ size }) => size);
    const first = box(strip(1, 0.25));
    frame();
    const least = bytes();
    const large = box(strip(6000, 0.5));
    expect(marks()).toEqual([0.25, 0.5]);
    expect(bytes()[0]).toBeGreaterThan(least[0]);
    world.despawn(large);
    settle();
    expect([marks(), bytes()]).toEqual([[0.25], least]);
    world.despawn(first);
    settle();
    expect(bytes()).toEqual([]);
  });

  test('geometry that is rewritten at every frame reuses its ranges and its buffers', () => {
    const { world, box, frame, device } = recorded(SMALL);
    const entity = box(strip(400));
    frame();
    const pools = poolsOf(device);
    for (let i = 1; i <= 20; i++) {
      world.write(entity, Geometry).positions[0] = i / 32;
      expect(meshDraws(frame())[0].attribute('position')[0][0]).toBe(i / 32);
    }
    expect(poolsOf(device).every((pool, nth) => pool === pools[nth])).toBe(true);
  });
});

function loadScene(made) {
  const models = MODELS.map((model) => made.addModel(model));
  made.setAsset(IMAGE, BRICKS);
  void made.renderer.warm(models);
  for (const model of models) made.spawnModel(model);
  made.box(Material({ map: IMAGE, alphaMode: 'mask' }), at(0, 0, 0, { scale: { x: -1 } }));
  made.box(strip(10), Material({ color: '#f008', doubleSided: true }));
  made.view.spawn(Mesh({ shape: 'quad', firstPerson: true }));
  return [...models, IMAGE];
}

test('loading and unloading a scene 200 times leaves GPU objects and their memory where they began', () => {
  const made = recorded(SMALL);
  const { renderer, device, world, view } = made;
  void renderer.warm([]);
  made.settle();
  const before = { ...device.live };
  for (let round = 0; round < 200; round++) {
    const handles = loadScene(made);
    made.frame();
    expect(renderer.stats.meshes).toBe(6);
    for (const each of [world, view]) each.despawnAll([]);
    for (const handle of handles) made.setAsset(handle, undefined);
    if (round % 2 === 0) made.frame();
  }
  made.settle();
  expect(device.live).toEqual(before);
  renderer.dispose();
  expect(Object.values(device.live).filter((count) => count !== 0)).toEqual([]);
});

test('tables that a crowd made large shrink when it has gone, even with no camera left', () => {
  const { world, box, frame, settle, renderer, device } = recorded(SMALL);
  box();
  settle();
  const before = { ...device.live };
  const crowd = Array.from({ length: 5000 }, () => box());
  frame();
  expect(device.live.textureBytes).toBeGreaterThan(before.textureBytes);
  for (const entity of crowd) world.despawn(entity);
  for (let i = 0; i < 8; i++) {
    renderer.beginFrame(0);
    renderer.endFrame();
  }
  expect(device.live.textureBytes).toBeLessThan(before.textureBytes);
  settle();
  expect(device.live).toEqual(before);
});

test('a mesh that is hidden for a while uploads no geometry and no image when it shows again', () => {
  const { world, box, frame, settle, setAsset } = recorded(SMALL);
  setAsset(IMAGE, BRICKS);
  const entity = box(Material({ map: IMAGE }));
  const sent = () => uploadsOf(frame()).filter((label) => /pool|^map/.test(label));
  expect(sent()).toEqual(expect.arrayContaining(['mesh vertex pool', 'map']));
  world.write(entity, Mesh).visible = false;
  settle();
  world.write(entity, Mesh).visible = true;
  expect(sent()).toEqual([]);
});

describe('warming', () => {
  test('play creates no pipeline and uploads no model, for anything loaded', async () => {
    const made = recorded(SMALL);
    const { world, box, spawnModel, frame, renderer, device, viewpoint } = made;
    const models = MODELS.map((model) => made.addModel(model));
    made.setAsset(IMAGE, BRICKS);
    await renderer.warm(models);
    frame();
    device.createPipeline = ({ label }) => expect.fail(`The pipeline "${label}" was made in play.`);
    const pools = poolsOf(device);
    for (const model of models) spawnModel(model);
    expect(frame().uploads.filter(({ buffer }) => pools.includes(buffer))).toEqual([]);

    const plain = [{}, { map: IMAGE }, { normalMap: IMAGE }, { unlit: true }, { color: '#fff8' }];
    for (const material of plain) {
      for (const shape of PRIMITIVES)
        box(Mesh({ shape, tint: shape === 'box' ? '#fff8' : '#fff' }), Material(material));
      for (const model of models) spawnModel(model, MeshGroup, Material(material));
    }
    for (const model of models)
      spawnModel(model, at(0, 0, 0, { scale: { x: -1 } }), MeshGroup({ tint: '#fffc', firstPerson: true }));
    for (const lighting of [PointLight, SpotLight({ castShadows: true }), Fog]) {
      frame();
      world.spawn(at(0, 0, 3), lighting);
    }
    frame();
    await renderer.pick(viewpoint(), 4, 4);
    expect(renderer.stats.meshes).toBe(3 + plain.length * (PRIMITIVES.length + 3) + 3);
  });

  test('what is loaded gets pipelines for the lights that there are, and general ones once those change', async () => {
    const { world, box, frame, renderer } = recorded(SMALL);
    const constants = () => meshDraws(frame())[0].pipeline.descriptor.constants;
    box();
    await renderer.warm([]);
    expect(constants()).toMatchObject({ LAMPS: false, FOG: false });
    world.spawn(PointLight);
    expect(constants()).toMatchObject({ LAMPS: true, FOG: true });
    await renderer.warm([]);
    expect(constants()).toMatchObject({ LAMPS: true, FOG: false });
  });
});

test('a lost device is harmless, and on the next all is drawn and warmed as before', async () => {
  const made = recorded(SMALL);
  const { renderer, frame, instances, viewpoint } = made;
  const summary = async () =>
    (await instances(frame(), '')).map(({ draw, slot, position, joints }) => [
      slot,
      position,
      joints,
      draw.attribute('position'),
    ]);
  loadScene(made);
  await renderer.warm([]);
  const before = await summary();
  const live = { ...made.device.live };
  made.device.simulateLoss();
  made.box(strip(2));
  frame();
  expect(await renderer.pick(viewpoint(), 4, 4)).toBeUndefined();
  made.world.despawn(made.world.all([Geometry]).at(-1));
  renderer.rebuild(await made.device.recover());
  expect((await summary()).sort()).toEqual(before.sort());
  expect(made.device.live).toEqual(live);
});

test('a renderer that has been disposed of picks nothing', async () => {
  const { box, frame, renderer, viewpoint, device } = recorded(SMALL);
  box();
  frame();
  renderer.dispose();
  expect(await renderer.pick(viewpoint(), 4, 4)).toBeUndefined();
  expect(device.live.textures).toBe(0);
});
