import { describe, expect, test } from 'vitest';
import { childOf, Geometry, Material, Mesh, Transform3 } from '../../../src/index.ts';
import { PRIMITIVES } from '../../../src/sim/appearance/index.ts';
import { at, meshDraws, passOf, recorded, slot, TRIANGLE, uploadsOf, windingOf } from './recorded.ts';

const NO_SKY = { sky: false };

describe('batches', () => {
  test('meshes of one shape are one instanced draw, whatever their untextured materials and tints', async () => {
    const { box, frame, instances, renderer } = recorded();
    for (let i = 0; i < 30; i++)
      box(at(i / 30), Material({ roughness: (i % 3) / 3 }), Mesh({ tint: { r: i / 30 } }));
    const drawn = frame();
    expect(meshDraws(drawn).map((draw) => draw.instanceCount)).toEqual([30]);
    expect(new Set((await instances(drawn)).map(({ record }) => record)).size).toBe(3);
    expect(renderer.stats).toMatchObject({ viewpoints: 1, meshes: 30 });
  });

  test('different meshes of one style are one multi-draw, in which each finds its own instance', async () => {
    const { box, frame, instances, viewpoint } = recorded();
    const sizes = [1, 2, 3, 4];
    for (const size of sizes) box(Geometry({ positions: TRIANGLE.map((value) => value * size) }));
    const drawn = frame(viewpoint(undefined, NO_SKY));
    expect(passOf(drawn).calls).toBe(1);
    const found = await instances(drawn);
    expect(found.map((each) => [each.slot, each.draw.attribute('position')[1][0]])).toEqual(
      sizes.map((size, nth) => [nth, size]),
    );
  });

  test('shadows take no notice of styles that leave the outline alone', () => {
    const { box, frame } = recorded();
    PRIMITIVES.forEach((shape, nth) =>
      box(Mesh({ shape }), Material({ unlit: nth % 2 === 0, clearcoat: nth % 3 === 0 ? 1 : 0 })),
    );
    const drawn = frame();
    expect(passOf(drawn).calls).toBeGreaterThan(3);
    expect(passOf(drawn, 'sun shadow 0').calls).toBe(1);
  });

  test('masked meshes are cut out of shadows, and blended ones where they are less than half there', () => {
    const { box, frame } = recorded();
    for (const alphaMode of ['opaque', 'mask', 'blend', 'add']) box(Material({ alphaMode }));
    const cuts = meshDraws(frame(), 'sun shadow 0').map(({ pipeline: { descriptor } }) => [
      descriptor.fragmentEntry,
      descriptor.constants.MASKED,
    ]);
    expect(cuts).toEqual([
      [null, false],
      ['identify', true],
      ['identify', true],
    ]);
  });

  test('points and lines keep their topology, are unlit without normals, and cast no shadow', () => {
    const { box, frame, renderer } = recorded();
    box(Geometry({ positions: TRIANGLE, topology: 'points' }));
    box(
      Geometry({ positions: TRIANGLE, indices: [0, 1, 1, 2], topology: 'lines' }),
      at(0, 0, 0, { scale: { x: -1 } }),
    );
    const draws = meshDraws(frame());
    expect(draws.map(({ pipeline, count }) => [pipeline.descriptor.topology, count])).toEqual([
      ['point-list', 3],
      ['line-list', 4],
    ]);
    expect(draws.map(({ pipeline }) => pipeline.descriptor.constants.UNLIT)).toEqual([true, true]);
    expect(renderer.stats).toMatchObject({ casters: 0, triangles: 0 });
  });

  test('a negative scale reverses the winding of those instances alone, with no other pipeline', async () => {
    const { world, box, frame, instances } = recorded();
    const quad = (scale, ...more) => box(Mesh({ shape: 'quad' }), Transform3({ scale }), ...more);
    const mirror = quad({ x: -1 });
    const [plain, twice, inherited] = [quad({}), quad({ x: -1, y: -1 }), quad({}, childOf(mirror))];
    const windings = async () => {
      const found = await instances(frame());
      expect(new Set(found.map(({ draw }) => draw.pipeline)).size).toBe(1);
      return [mirror, plain, twice, inherited].map((entity) =>
        windingOf(found.find((each) => each.slot === slot(entity)).draw),
      );
    };
    expect(await windings()).toEqual([-1, 1, 1, -1]);
    world.write(mirror, Transform3).scale.x = 2;
    world.write(plain, Transform3).scale.z = -1;
    expect(await windings()).toEqual([1, -1, 1, 1]);
  });
});

describe('order', () => {
  const glass = Material({ color: '#fff8' });

  test('solid meshes come first, then the background, then translucent ones', () => {
    const { box, frame } = recorded();
    box(glass);
    box(Material({ alphaMode: 'mask' }));
    box();
    const drawn = passOf(frame()).draws.map(({ pipeline }) => [
      pipeline.label,
      pipeline.descriptor.constants.MASKED,
    ]);
    expect(drawn).toEqual([
      ['solid meshes', false],
      ['solid meshes', true],
      ['background', undefined],
      ['blended meshes', false],
    ]);
  });

  test('translucent meshes go from back to front across both worlds, and follow the eye', async () => {
    const { world, view, frame, instances, viewpoint } = recorded();
    [-3, 1, -1, 2, -2, 0].forEach((z, nth) =>
      (nth % 2 ? view : world).spawn(
        at(0, 0, z),
        nth < 3 ? Mesh({ tint: '#fff8' }) : Mesh,
        ...(nth < 3 ? [] : [glass]),
      ),
    );
    const depths = async (pose, lens) =>
      (await instances(frame(viewpoint(pose, lens)))).map(({ position }) => position[2]);
    expect(await depths({ position: { z: 9 } })).toEqual([-3, -2, -1, 0, 1, 2]);
    expect(await depths({ position: { z: -9 }, lookAt: {} })).toEqual([2, 1, 0, -1, -2, -3]);
    expect(await depths({ position: { z: 1.75 } }, { projection: 'orthographic' })).toEqual([
      -3, -2, -1, 0, 1, 2,
    ]);
  });

  test('an orthographic view sorts by depth, however far to the side a mesh is', async () => {
    const { box, slots, viewpoint } = recorded();
    const [near, far] = [box(at(4, 0, 4), glass), box(at(0, 0, 3), glass)];
    expect(await slots('meshes', viewpoint(undefined, { projection: 'orthographic' }))).toEqual(
      [far, near].map(slot),
    );
  });

  test('neighbours in that order are still instanced', () => {
    const { box, frame } = recorded();
    for (let i = 0; i < 20; i++) box(at(0, 0, -i), glass);
    expect(meshDraws(frame()).map((draw) => draw.instanceCount)).toEqual([20]);
  });

  test('a tint moves a solid mesh among the translucent, and back', async () => {
    const { world, box, frame, instances } = recorded();
    const [, fading] = [box(), box()];
    const seen = async () =>
      (await instances(frame())).map(({ draw, tint }) => [draw.pipeline.label, tint[3]]);
    world.write(fading, Mesh).tint.a = 0.25;
    expect(await seen()).toEqual([
      ['solid meshes', 1],
      ['blended meshes', 0.25],
    ]);
    world.write(fading, Mesh).tint.a = 1;
    expect((await seen())[1]).toEqual(['solid meshes', 1]);
    world.write(fading, Mesh).tint.a = 0;
    expect(await seen()).toHaveLength(1);
  });

  test("each double-sided blended mesh has its back faces drawn just before its front's", async () => {
    const { box, frame, instances } = recorded();
    const pane = [Mesh({ shape: 'quad' }), Material({ color: '#fff8', doubleSided: true })];
    box(at(0, 0, 1), ...pane);
    box(at(0, 0, 0, { scale: { x: -1 } }), ...pane);
    expect((await instances(frame())).map((each) => [each.slot, each.isBack, windingOf(each.draw)])).toEqual([
      [1, true, 1],
      [1, false, -1],
      [0, true, -1],
      [0, false, 1],
    ]);
  });
});

describe('what has not changed', () => {
  const TABLES = /^mesh |matrices|deforms/;

  test('a still scene uploads no table and draws no shadow', () => {
    const { box, frame, tick, renderer } = recorded();
    for (let i = 0; i < 20; i++) box(at(i - 10), Mesh({ tint: i % 2 ? '#fff' : '#fffc' }));
    frame();
    tick();
    const drawn = frame();
    expect(uploadsOf(drawn).filter((label) => TABLES.test(label))).toEqual([]);
    expect(renderer.stats).toMatchObject({ casters: 0, shadowMapsDrawn: 0, uploadedBytes: 0 });
    expect(meshDraws(drawn).length).toBeGreaterThan(0);
  });

  test('meshes that move and stay in sight send only their matrices', () => {
    const { world, box, frame, viewpoint } = recorded({ settings: { shadows: { cascades: 0 } } });
    const boxes = [box(), box(at(1))];
    const far = viewpoint({ position: { z: 30 } });
    frame(far);
    for (const entity of boxes) world.write(entity, Transform3).y = 1;
    expect(uploadsOf(frame(far)).filter((label) => TABLES.test(label))).toEqual(['matrices']);
  });

  test('a new tint sends the records alone, and keeps the shadow', () => {
    const { world, box, frame, renderer } = recorded();
    const entity = box();
    frame();
    world.write(entity, Mesh).tint.g = 0;
    expect(uploadsOf(frame()).filter((label) => TABLES.test(label))).toEqual(['mesh items']);
    expect(renderer.stats.shadowMapsDrawn).toBe(0);
  });
});
