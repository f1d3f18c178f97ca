import { describe, expect, test } from 'vitest';
import { Camera2, childOf, PI, reparent, Sprite, teleport, Transform2 } from '../../../src/index.ts';
import { at, quadsOf, recorded } from './recorded.ts';

// A lone sprite and a child take different paths through the renderer.
describe.each(['lone', 'child'])('a %s sprite', (sort) => {
  function scene(pose = Transform2) {
    const opened = recorded();
    const root = opened.world.spawn(Transform2);
    const parts = [Sprite({ image: opened.image }), ...(sort === 'child' ? [childOf(root)] : [])];
    return { ...opened, parts, entity: opened.world.spawn(pose, ...parts) };
  }

  test('is drawn between its last two poses', async () => {
    const { entity, tick, draw } = scene();
    tick((rules) => Object.assign(rules.write(entity, Transform2), { x: 8, y: 4, scaleX: 5 }));
    expect(await draw(0.25)).toMatchObject([{ x: 102, y: 49, axes: [2, 0, 0, 1] }]);
    expect(await draw(1)).toMatchObject([{ x: 108, y: 46, axes: [5, 0, 0, 1] }]);
    tick((rules) => (rules.write(entity, Transform2).scaleX = 1));
    expect(await draw(0.5)).toMatchObject([{ x: 108, y: 46, axes: [3, 0, 0, 1] }]);
    tick();
    expect(await draw(0)).toMatchObject([{ x: 108, y: 46, axes: [1, 0, 0, 1] }]);
  });

  test('turns the short way round, however many turns it has made', async () => {
    const { entity, tick, draw } = scene(at(0, 0, { rotation: 20_000 * PI + 0.75 * PI }));
    tick((rules) => (rules.write(entity, Transform2).rotation = -0.75 * PI));
    expect(await draw(0.5)).toMatchObject([{ axes: [-1, 0, 0, -1] }]);
  });

  test('is not drawn on the way of a teleport, and moves smoothly after it', async () => {
    const { entity, tick, draw } = scene();
    tick((rules) => teleport(rules, entity, { x: 40 }));
    expect(await draw(0.1)).toMatchObject([{ x: 140 }]);
    tick((rules) => (rules.write(entity, Transform2).x = 50));
    expect(await draw(0.1)).toMatchObject([{ x: 141 }]);
  });

  test("doesn't slide from where its slot's last owner was", async () => {
    const { entity, world, parts, tick, draw } = scene(at(-40, 0, { scaleX: 3 }));
    await draw();
    world.despawn(entity);
    tick((rules) => rules.spawn(at(40, 0), ...parts));
    expect(await draw(0.5)).toMatchObject([{ x: 140, axes: [1, 0, 0, 1] }]);
  });

  test('moves smoothly when its transform is replaced', async () => {
    const { entity, tick, draw } = scene();
    tick((rules) => rules.add(entity, at(10, 0)));
    expect(await draw(0.5)).toMatchObject([{ x: 105 }]);
  });

  test('stays put as it gets another parent', async () => {
    const { entity, world, tick, draw } = scene(at(10, 0));
    const parent = world.spawn(at(-30, 20));
    tick((rules) => reparent(rules, entity, parent));
    expect(await draw(0.5)).toMatchObject([{ x: 110, y: 50 }]);
  });

  test('shows only the last of the ticks in a frame, and none after a restore', async () => {
    const { entity, game, eachTick, draw } = scene();
    const snapshot = game.simulation.snapshot();
    eachTick((rules) => (rules.write(entity, Transform2).x += 10));
    game.step(3);
    expect(await draw(0.5)).toMatchObject([{ x: 125 }]);
    game.restore(snapshot);
    expect(await draw(0.5)).toMatchObject([{ x: 100 }]);
  });

  test.each([120, 144])('covers the same distance in every frame at %i Hz', async (rate) => {
    const { entity, game, device, eachTick } = scene(at(-90, 0));
    eachTick((rules) => (rules.write(entity, Transform2).x += 360 * rules.dt));
    const xs = [];
    for (let i = 0; i < 40; i++) {
      game.frame((i * 1000) / rate);
      xs.push((await quadsOf(device))[0].x);
    }
    for (let i = 4; i < xs.length; i++) expect(xs[i] - xs[i - 1]).toBeCloseTo(360 / rate, 1);
  });

  test('is as steady ten thousand kilometres away', async () => {
    const { frame, draw } = scene(at(1e7 + 0.25, -1e7 - 0.5));
    frame.spawn(at(1e7, -1e7), Camera2({ zoom: 8 }));
    expect(await draw()).toMatchObject([{ x: 102, y: 54 }]);
  });
});

describe('a hierarchy', () => {
  test('is interpolated in local space, so a child keeps to its orbit', async () => {
    const { world, image, tick, draw } = recorded();
    const hub = world.spawn(Transform2);
    world.spawn(at(20, 0), Sprite({ image }), childOf(world.spawn(childOf(hub))));
    tick((rules) => (rules.write(hub, Transform2).rotation = PI / 2));
    expect(await draw(0.5)).toMatchObject([{ x: 114.14, y: 35.86 }]);
  });

  test('shears a turned child of a stretched parent', async () => {
    const { world, image, draw } = recorded();
    world.spawn(
      at(1, 1, { rotation: PI / 4 }),
      Sprite({ image }),
      childOf(world.spawn(at(0, 0, { scaleX: 2 }))),
    );
    expect(await draw()).toMatchObject([{ x: 102, y: 49, axes: [1.41, 0.71, -1.41, 0.71] }]);
  });

  test('may be deeper than the call stack', async () => {
    const { world, image, draw } = recorded();
    let parent = world.spawn(Transform2);
    for (let i = 0; i < 20_000; i++) parent = world.spawn(at(0.001, 0), childOf(parent));
    world.add(parent, Sprite({ image }));
    expect(await draw()).toMatchObject([{ x: 120 }]);
  });
});

describe('pixel art', () => {
  const view = { screen: { width: 50, height: 25, scaling: 'integer' } };

  /** Where a walking hero and two resting things are drawn, frame by frame. */
  async function walk(aim) {
    const { world, frame, image, game, device, eachTick } = recorded({
      view: { ...view, update: (now) => aim(now, camera, hero) },
    });
    const hero = world.spawn(at(0.3, 0), Sprite({ image }));
    for (const x of [3.2, 9.7]) world.spawn(at(x, 0), Sprite({ image }));
    const camera = frame.spawn(Transform2, Camera2);
    eachTick((rules) => (rules.write(hero, Transform2).x += 0.35));
    const rows = [];
    for (let i = 0; i < 60; i++) {
      game.frame((i * 1000) / 144);
      rows.push((await quadsOf(device)).map(({ x }) => x));
    }
    return rows;
  }

  test.each([
    ['by its pose', (frame, camera, hero) => (frame.write(camera, Transform2).x = frame.poseOf(hero).x)],
    [
      'from a fraction of a pixel behind',
      (frame, camera, hero) => frame.add(camera, at(-2.4, 0), Camera2({ follow: hero })),
    ],
  ])('keeps a sprite still when the camera follows it %s, and the scenery rigid', async (_, aim) => {
    const rows = await walk(aim);
    expect(new Set(rows.map(([hero]) => hero)).size).toBe(1);
    expect(new Set(rows.map(([, near, far]) => far - near))).toEqual(new Set([28]));
    expect(rows.flat().filter((x) => x % 4 !== 0)).toEqual([]);
    const scenery = rows.map(([, near]) => near);
    expect(scenery).toEqual(scenery.toSorted((a, b) => b - a));
    expect(scenery[0] - scenery.at(-1)).toBeGreaterThan(24);
  });

  test('can be turned off for one camera', async () => {
    const { world, frame, image, draw } = recorded({ view });
    world.spawn(at(0.25, 0), Sprite({ image }));
    frame.spawn(Camera2({ pixelSnap: 'off' }));
    expect(await draw()).toMatchObject([{ x: 101 }]);
  });
});
