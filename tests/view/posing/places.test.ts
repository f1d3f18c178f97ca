import { describe, expect, test } from 'vitest';
import { childOf, slotOf } from '../../../src/core/ecs/index.ts';
import { Mat4 } from '../../../src/core/math/index.ts';
import { Mesh } from '../../../src/sim/appearance/index.ts';
import { teleport, Transform3 } from '../../../src/sim/transform/index.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { aboutY, Rig, rounded } from './rig.ts';

const headingOf = (matrix) => Math.atan2(matrix[8], matrix[10]);

describe.each([
  ['a lone mesh', () => []],
  ['a child', (world) => [childOf(world.spawn())]],
])('%s', (_, parentIn) => {
  function start(pose = {}) {
    const rig = new Rig();
    const mesh = rig.world.spawn(Transform3(pose), Mesh, ...parentIn(rig.world));
    const set = (fields) => rig.tick((world) => Object.assign(world.write(mesh, Transform3), fields));
    const stretch = () => rig.places.stretch[slotOf(mesh)];
    return { rig, mesh, set, stretch };
  }

  test('is drawn between its last two poses, and then stands still', () => {
    const { rig, mesh, set, stretch } = start();
    set({ x: 4, scale: { x: 1, y: 5, z: 1 } });
    rig.frame(0.75);
    expect([rig.positionOf(mesh), stretch()]).toEqual([[1, 0, 0], 2]);
    rig.tick();
    rig.frame(0.75);
    expect([rig.positionOf(mesh), stretch()]).toEqual([[4, 0, 0], 5]);
    rig.tick();
    expect(rig.frame(0.5)).toEqual([]);
  });

  test('turns the short way round', () => {
    const { rig, mesh, set } = start({ rotation: aboutY(0.2) });
    set({ rotation: aboutY(2 * Math.PI + 0.4) });
    rig.frame(0.5);
    expect(headingOf(rig.drawn(mesh))).toBeCloseTo(0.3, 5);
  });

  test.each([
    [{ x: 0, y: 3, z: 0, w: 3 }, Math.PI / 2],
    [{ x: 0, y: 0, z: 0, w: 0 }, 0],
  ])('keeps its size under the rotation %o', (rotation, heading) => {
    const { rig, mesh } = start({ rotation });
    rig.frame();
    expect(rounded([headingOf(rig.drawn(mesh)), Mat4.determinant(rig.drawn(mesh))])).toEqual(
      rounded([heading, 1]),
    );
  });

  test('is not drawn on the way of a teleport, or from where it was switched off', () => {
    const { rig, mesh } = start();
    rig.tick((world) => teleport(world, mesh, { z: 9 }));
    rig.frame(0.5);
    expect(rig.positionOf(mesh)).toEqual([0, 0, 9]);
    rig.tick((world) => world.setActive(mesh, false));
    rig.tick((world) => {
      world.setActive(mesh, true);
      world.write(mesh, Transform3).z = 1;
    });
    rig.frame(0.5);
    expect(rig.positionOf(mesh)).toEqual([0, 0, 1]);
  });

  test('is as steady ten thousand kilometres away', () => {
    const { rig, mesh, set } = start({ x: 1e7 });
    set({ x: 1e7 + 0.004 });
    rig.frame(0.5);
    rig.origin = { x: 1e7, y: 0, z: 0 };
    expect(rig.frame(0.5)).toEqual([slotOf(mesh)]);
    expect(rig.positionOf(mesh)).toEqual([0.002, 0, 0]);
  });

  test.each([
    [{ x: -2, y: 1, z: 1 }, -2],
    [{ x: -2, y: -3, z: 1 }, 3],
    [{ x: 0, y: 0, z: 0 }, 0],
    [{ x: 1e30, y: 1, z: 1 }, 0],
  ])('with the scale %o has the stretch %d', (scale, expected) => {
    const { rig, stretch } = start({ scale, rotation: aboutY(1) });
    rig.frame();
    expect(stretch()).toBeCloseTo(expected, 5);
  });

  test.each([
    { y: NaN },
    { z: Infinity },
    { rotation: { x: NaN, y: 0, z: 0, w: 1 } },
    { scale: { x: 1, y: NaN, z: 1 } },
  ])('is hidden with its children by %o, with one warning, and shows again at once', (bad) => {
    const { rig, mesh, set, stretch } = start();
    const child = rig.world.spawn(Transform3({ x: 1 }), Mesh, childOf(mesh));
    const other = rig.world.spawn(Transform3({ x: 5 }), Mesh);
    set(bad);
    for (const lag of [0.5, 0]) rig.frame(lag);
    expect([stretch(), rig.places.stretch[slotOf(child)], rig.positionOf(other)]).toEqual([0, 0, [5, 0, 0]]);
    expect([...rig.places.matrices.floats, ...rig.places.matrixOf(child)].every(Number.isFinite)).toBe(true);
    expect(rig.codes).toEqual(['pose-not-finite']);

    set({ y: 2, z: 0, rotation: aboutY(0), scale: { x: 1, y: 1, z: 1 } });
    rig.frame(0.5);
    expect([rig.positionOf(mesh), rig.positionOf(child)]).toEqual([
      [0, 2, 0],
      [1, 2, 0],
    ]);
  });

  test('takes overrides until they are cleared', () => {
    const { rig, mesh, stretch } = start({ x: 1, rotation: aboutY(1) });
    const child = rig.world.spawn(Transform3({ z: 1 }), Mesh, childOf(mesh));
    rig.frame();
    rig.places.override(mesh, { offset: { y: 3 }, rotation: aboutY(0.5) });
    rig.places.override(mesh, { turn: aboutY(Math.PI / 2 - 0.5), scale: 2 });
    rig.frame();
    expect(rig.positionOf(child)).toEqual([3, 3, 0]);
    rig.places.override(mesh, { scale: NaN });
    rig.frame();
    expect([stretch(), rig.codes]).toEqual([0, ['pose-not-finite']]);
    rig.places.clearOverrides();
    rig.frame();
    expect(rig.positionOf(child)).toEqual(rounded([1 + Math.sin(1), 0, Math.cos(1)]));
  });
});

test('a child keeps to its orbit, through an ancestor with no transform', () => {
  const rig = new Rig();
  const hub = rig.world.spawn(Transform3);
  const moon = rig.world.spawn(Transform3({ z: 2 }), Mesh, childOf(rig.world.spawn(childOf(hub))));
  rig.tick((world) => (world.write(hub, Transform3).rotation = aboutY(Math.PI / 2)));
  rig.frame(0.5);
  expect(rig.positionOf(moon)).toEqual([1.414, 0, 1.414]);
});

test('a chain may be deeper than the call stack', () => {
  const rig = new Rig();
  const top = rig.world.spawn(Transform3);
  let last = top;
  for (let depth = 0; depth < 15_000; depth++) last = rig.world.spawn(childOf(last));
  rig.world.add(last, Mesh);
  rig.frame();
  rig.tick((world) => (world.write(top, Transform3).x = 2));
  rig.frame();
  expect(rig.positionOf(last)).toEqual([2, 0, 0]);
});

test("a world that doesn't tick is drawn as it is", () => {
  const rig = new Rig(false);
  const mesh = rig.world.spawn(Transform3, Mesh);
  rig.frame(0.5);
  rig.world.write(mesh, Transform3).x = 2;
  rig.frame(0.5);
  expect(rig.positionOf(mesh)).toEqual([2, 0, 0]);
});

test('an entity that has gone is at the origin, and takes no override', () => {
  const rig = new Rig();
  const gone = rig.world.spawn(Transform3({ x: 1 }));
  rig.world.despawn(gone);
  const heir = rig.world.spawn(Transform3({ x: 2 }), Mesh);
  rig.places.sync();
  rig.places.override(gone, { offset: { x: 5 } });
  rig.frame();
  expect([rig.places.matrixOf(gone), rig.positionOf(heir)]).toEqual([Mat4.create(), [2, 0, 0]]);
});

test('a reader of matrices is told once which have gone stale', () => {
  const { world, places } = new Rig();
  const [arm, still] = [world.spawn(Transform3), world.spawn(Transform3)];
  const lamp = world.spawn(childOf(arm));
  const drain = () => {
    places.sync();
    const stale = places.staleMatrices();
    const found = [lamp, still].map((entity) => stale.has(slotOf(entity)));
    stale.clear();
    return found;
  };
  drain();
  for (const entity of [lamp, still]) places.matrixOf(entity);
  world.write(arm, Transform3).x = 1;
  expect([drain(), drain()]).toEqual([
    [true, false],
    [false, false],
  ]);
});

test('only the rows that moved are uploaded, and the texture follows the size of the world', () => {
  const rig = new Rig();
  const device = createNullDevice();
  const { matrices } = rig.places;
  const rowsSent = () => {
    rig.frame();
    return matrices.upload(device) / (1024 * 16);
  };
  const empty = [rowsSent(), { ...device.live }];
  const meshes = Array.from({ length: 3000 }, () => rig.world.spawn(Transform3, Mesh));
  expect(rowsSent()).toBe(9);
  rig.tick();
  expect(rowsSent()).toBe(0);
  rig.tick((world) => [meshes[0], meshes[2999]].map((mesh) => world.write(mesh, Transform3).x++));
  expect(rowsSent()).toBe(2);
  rig.world.despawnAll([Mesh]);
  expect([rowsSent(), device.live]).toEqual(empty);
  rig.places.stop();
  expect(device.objects.size).toBe(createNullDevice().objects.size);
});
