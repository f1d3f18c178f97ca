import { describe, expect, test } from 'vitest';
import { Camera2, childOf, DrawGroup, Hud, Mask, PI, Shape, Sprite, Transform2 } from '../../../src/index.ts';
import { at, recorded } from './recorded.ts';

const near = (x, y) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });

describe('scaling', () => {
  test.each([
    ['fit', [12, 0, 175, 100], 2.5, { width: 70, height: 40 }],
    ['integer', [30, 10, 140, 80], 2, { width: 70, height: 40 }],
    ['expand', [0, 0, 200, 100], 2.5, { width: 80, height: 40 }],
    ['fill', [0, 0, 200, 100], 200 / 70, { width: 70, height: 35 }],
  ])('%s places a 70×40 screen on a 200×100 canvas', async (scaling, viewport, scale, size) => {
    const { world, frame, image, draw } = recorded({ view: { screen: { width: 70, height: 40, scaling } } });
    for (const x of [0, 10]) world.spawn(at(x, 0), Sprite({ image }));
    const [origin, other] = await draw();
    expect(origin.viewport).toEqual(viewport);
    expect(other.x - origin.x).toBeCloseTo(10 * scale, 1);
    expect(frame.screen).toEqual(size);
  });

  test('integer scaling still shows everything on a canvas that is too small', () => {
    const { frame } = recorded({ view: { screen: { width: 400, height: 100, scaling: 'integer' } } });
    expect(frame.bounds()).toMatchObject({ x: -200, width: 400, height: 100 });
  });

  test('pixelsPerUnit makes a unit larger, and leaves an image its size', async () => {
    const { world, frame, image, draw } = recorded({ view: { pixelsPerUnit: 16 } });
    const entity = world.spawn(at(2, 1), Sprite({ image }));
    expect(await draw()).toMatchObject([{ x: 132, y: 34 }]);
    expect([133.9, 134.1].map((x) => frame.pick({ x, y: 34 })?.entity)).toEqual([entity, undefined]);
  });

  test('a change of pixel ratio keeps the picture, the HUD, the pointer and picking aligned', async () => {
    const { world, frame, image, draw, canvas, presenter } = recorded();
    const entity = world.spawn(at(30, 20), Sprite({ image }));
    frame.spawn(Hud({ anchor: { x: 1, y: 0 } }), at(-10, 10), Sprite({ image }));
    for (const ratio of [1, 2, 1.5]) {
      Object.assign(canvas, { width: 200 * ratio, height: 100 * ratio });
      presenter.resize(200, 100, canvas.width, canvas.height);
      const pointed = { x: 0, y: 0 };
      presenter.toWorld(130, 30, 0, pointed);
      expect(pointed).toEqual(near(30, 20));
      expect(frame.worldToScreen(pointed)).toEqual(near(130, 30));
      expect(await draw()).toMatchObject([near(130 * ratio, 30 * ratio), near(190 * ratio, 90 * ratio)]);
      expect([131.9, 132.1].map((x) => frame.pick({ x, y: 30 })?.entity)).toEqual([entity, undefined]);
    }
  });

  test('a canvas or a camera that shows nothing is harmless', async () => {
    const { world, frame, image, draw, canvas, presenter } = recorded({
      view: { screen: { width: 900, height: 9 } },
    });
    world.spawn(Transform2, Sprite({ image }));
    frame.spawn(Camera2({ zoom: 0 }));
    frame.spawn(Camera2({ viewport: { x: 1 } }));
    expect(await draw()).toEqual([]);
    Object.assign(canvas, { width: 0, height: 0 });
    presenter.resize(0, 0, 0, 0);
    expect(await draw()).toEqual([]);
  });
});

describe('cameras', () => {
  function splitScreen() {
    const opened = recorded();
    opened.frame.spawn(
      at(1000, 0),
      Camera2({ viewport: { x: 0.5, width: 0.5 }, player: 1, order: 1, maxLayer: 0 }),
    );
    opened.world.spawn(Transform2, Camera2({ viewport: { width: 0.5 }, player: 0 }));
    opened.world.spawn(Transform2, Camera2({ active: false }));
    return opened;
  }

  test('each draw what lies in their own sight and layers, in their order', async () => {
    const { world, image, draw } = splitScreen();
    [
      [1000, 0],
      [1000, 1],
      [0, 1],
      [60, 0],
    ].forEach(([x, layer], frame) => world.spawn(at(x, 0), Sprite({ image, frame, layer })));
    expect(await draw()).toMatchObject([
      { frame: 2, x: 50, viewport: [0, 0, 100, 100] },
      { frame: 0, x: 150, viewport: [100, 0, 100, 100] },
    ]);
  });

  test("serve their own player's pointer", () => {
    const { frame } = splitScreen();
    expect(frame.screenToWorld({ x: 150, y: 40 }, 1)).toEqual(near(1000, 10));
    expect(frame.screenToWorld({ x: 150, y: 40 }, 0)).toEqual(near(100, 10));
    expect(frame.bounds(1)).toEqual({ x: 950, y: -50, width: 100, height: 100 });
  });

  test('zoom and turn the picture, and map points both ways', async () => {
    const { world, frame, image, draw } = recorded();
    frame.spawn(at(5, 5, { rotation: PI / 2 }), Camera2({ zoom: 2 }));
    world.spawn(at(15, 45), Sprite({ image }));
    expect(await draw()).toMatchObject([{ x: 180, y: 70 }]);
    expect(frame.worldToScreen({ x: 15, y: 45 })).toEqual(near(180, 70));
    expect(frame.screenToWorld({ x: 180, y: 70 })).toEqual(near(15, 45));
    expect(frame.bounds()).toMatchObject({ ...near(-20, -45), width: expect.closeTo(50) });
  });

  test('keep whatever reaches into sight from outside', async () => {
    const { world, image, frames } = recorded();
    const stretched = world.spawn(at(0, 0, { scaleX: 20 }));
    world.spawn(at(101, 0), Sprite({ image, frame: 0 }));
    world.spawn(at(130, 0, { scaleX: -20 }), Sprite({ image, frame: 1 }));
    world.spawn(at(130, 0), Sprite({ image, frame: 2, pivot: { x: 9 } }));
    world.spawn(at(6.5, 0), Sprite({ image, frame: 3 }), childOf(stretched));
    world.spawn(at(120, 0), Shape({ outlineWidth: 50 }));
    world.spawn(at(110, 0), Sprite({ image, frame: 4 }));
    world.spawn(at(0, -160), Sprite({ image, frame: 6 }), childOf(stretched));
    expect(await frames()).toEqual([0, 1, 2, 3, 'shape']);
  });
});

describe('picking', () => {
  const pickedAt = (frame, ...points) =>
    points.map(([x, y]) => frame.pick({ x: 100 + x, y: 50 - y })?.entity);

  test('respects rotation, scale, pivot and flips', async () => {
    const { world, frame, image, draw } = recorded();
    const pose = at(0, 0, { rotation: PI / 2, scaleX: 5, scaleY: 5 });
    const entity = world.spawn(pose, Sprite({ image, pivot: { x: 0, y: 0 }, flipX: true }));
    await draw();
    expect(pickedAt(frame, [-9, -19], [-11, -19], [-5, 5], [5, -5])).toEqual([
      entity,
      undefined,
      undefined,
      undefined,
    ]);
  });

  test('finds the top entity, says whose it is, and passes over debug lines and the dead', async () => {
    const { world, frame, image, draw } = recorded();
    const top = world.spawn(Transform2, Sprite({ image, layer: 1 }));
    const own = frame.spawn(Transform2, Sprite({ image }));
    world.spawn(Transform2, Sprite({ image }));
    frame.debug.circle({ x: 0, y: 0 }, 9);
    await draw();
    expect(frame.pick({ x: 100, y: 50 })).toEqual({ entity: top, world: 'game' });
    world.despawn(top);
    expect(frame.pick({ x: 100, y: 50 })).toEqual({ entity: own, world: 'view' });
  });

  test.each([
    [{ kind: 'ellipse', width: 20, height: 10 }, [9, 1], [9, 4]],
    [{ width: 20, height: 20, cornerRadius: 8 }, [9, 1], [9, 9]],
    [{ width: 20, height: 20, outlineWidth: 4 }, [11, 11], [13, 0]],
    [{ kind: 'line', thickness: 4, points: [{}, { x: 20 }, { x: 20, y: 20 }] }, [21, 9], [10, 9]],
    [{ kind: 'polygon', points: [{}, { x: 20 }, { x: 20, y: 20 }] }, [15, 5], [5, 15]],
  ])('follows the edge of %j', async (shape, inside, outside) => {
    const { world, frame, draw } = recorded();
    const entity = world.spawn(Transform2, Shape(shape));
    await draw();
    expect(pickedAt(frame, inside, outside)).toEqual([entity, undefined]);
  });

  test('sees through what a mask cuts away', async () => {
    const { world, frame, draw } = recorded();
    const big = Shape({ width: 40, height: 40 });
    const under = world.spawn(Transform2, big);
    const group = world.spawn(Transform2, big, DrawGroup);
    world.spawn(Shape({ width: 10, height: 10 }), Mask, childOf(group));
    await draw();
    expect(pickedAt(frame, [0, 0], [15, 0])).toEqual([group, under]);
  });

  test('goes through the camera under the point, and stops at an opaque background', async () => {
    const { world, frame, image, draw } = recorded();
    frame.spawn(Camera2);
    frame.spawn(at(500, 0), Camera2({ viewport: { width: 0.2 }, background: '#000', order: 1 }));
    const ground = world.spawn(Transform2, Shape({ width: 400, height: 400 }));
    const far = world.spawn(at(500, 0), Sprite({ image }));
    await draw();
    expect(pickedAt(frame, [-80, 0], [-80, 20], [0, 0])).toEqual([far, undefined, ground]);
  });
});
