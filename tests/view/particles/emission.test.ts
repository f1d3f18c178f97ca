import { describe, expect, test } from 'vitest';
import {
  Camera2,
  Camera3,
  childOf,
  Emitter,
  Hud,
  Shape,
  Teleported,
  Transform2,
  Transform3,
} from '../../../src/index.ts';
import { burst, particleCount, view3 } from '../../../src/view.ts';
import { cookEffect } from './effects.ts';
import { drawn, open, particleDraws } from './recorded.ts';
import { effect, encoded } from './rig.ts';

const fx = effect('fx');
const many = { bursts: [{ count: 500 }] };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function emitting(layer, ...additions) {
  const game = await open({ fx: [layer] });
  return { ...game, entity: game.world.spawn(Transform2, Emitter({ effect: fx }), ...additions) };
}

async function inSpace(layer) {
  const game = await open({ fx: [layer] }, { declare: view3 });
  game.world.spawn(Transform3({ z: 10 }), Camera3);
  return { ...game, entity: game.world.spawn(Transform3, Emitter({ effect: fx })) };
}

describe('births', () => {
  test('a rate spaces them evenly, and they go when their life is up', async () => {
    const game = (await emitting({ rate: 100, life: 0.5 })).play(15);
    expect(drawn(game)).toHaveLength(25);
    const ages = drawn(game.play(200)).map(({ age }) => age);
    expect(ages).toHaveLength(50);
    for (let i = 1; i < 50; i++) expect(ages[i - 1] - ages[i]).toBeCloseTo(0.01, 3);
    expect(particleCount(game.frame)).toBeLessThan(55);
  });

  test('bursts keep to their delay, time, repeats and duration', async () => {
    const bursts = [{ count: 100 }, { count: 1, at: 0.1, every: 0.2 }];
    const game = await emitting({ bursts, delay: 0.5, duration: 0.6, life: 5 });
    expect([29, 2, 6, 12, 100].map((ticks) => drawn(game.play(ticks)).length)).toEqual([
      0, 100, 101, 102, 103,
    ]);
  });

  test('amount multiplies, and a warm layer starts full', async () => {
    const game = await emitting({ rate: 100, warm: true }, Emitter({ effect: fx, amount: 2.5 }));
    expect(drawn(game.play(1))).toHaveLength(250);
  });

  test('by distance they lie evenly along the path, and a teleport leaves none', async () => {
    const game = await emitting({ perUnit: 0.5, life: 5 });
    game.play(1);
    for (const step of [0.3, 7, 1.1, 0, 11.6]) {
      game.world.write(game.entity, Transform2).x += step;
      game.play(1);
    }
    const xs = drawn(game).map(({ x }) => x);
    expect(xs).toHaveLength(10);
    for (let i = 1; i < 10; i++) expect(xs[i] - xs[i - 1]).toBeCloseTo(2, 4);

    const each = (tick) =>
      tick.number === 2 && tick.add(tick.one([Emitter]), Transform2({ x: 50 }), Teleported);
    const jumping = await open(
      { fx: [{ perUnit: 1 }] },
      { each, start: (tick) => tick.spawn(Transform2, Emitter({ effect: fx })) },
    );
    expect(drawn(jumping.play(4))).toEqual([]);
  });

  test('in the world they stay behind, and in local space they follow', async () => {
    const game = await open({
      fx: [{ bursts: [{ count: 1 }] }, { bursts: [{ count: 1 }], space: 'local', offset: { x: 2 } }],
    });
    const parent = game.world.spawn(Transform2);
    game.world.spawn(Transform2, Emitter({ effect: fx }), childOf(parent));
    game.play(1).world.add(parent, Transform2({ x: 30, rotation: Math.PI / 2, scaleX: 2 }));
    const [stayed, followed] = drawn(game.play(2));
    expect([stayed.x, stayed.y, followed.x, followed.y].map((value) => Math.round(value) + 0)).toEqual([
      -30, 0, 0, 4,
    ]);
  });

  test('they inherit velocity, and stay exact far from the origin', async () => {
    const start = (tick) => tick.spawn(Transform2({ x: 1e9 }), Emitter({ effect: fx }));
    const each = (tick) => (tick.write(tick.one([Emitter]), Transform2).x += 1000);
    const game = await open({ fx: [{ rate: 60, inherit: 0.5, life: 0.2 }] }, { start, each });
    game.frame.spawn(Transform2, Camera2({ follow: game.world.one([Emitter]) }));
    const particles = drawn(game.play(40));
    expect(particles).toHaveLength(12);
    for (const [i, { x, vx }] of particles.entries()) {
      expect(vx).toBe(30_000);
      expect(x - particles[0].x).toBeCloseTo(i * 1000, 1);
    }
  });
});

describe('shapes', () => {
  test('a ring sends them outward, evenly over its area', async () => {
    const shape = { kind: 'circle', radius: 10, inner: 6 };
    const particles = drawn((await emitting({ ...many, shape, outward: true, speed: 3 })).play(1));
    for (const { x, y, vx, vy } of particles) {
      expect(Math.abs(Math.hypot(x, y) - 8)).toBeLessThanOrEqual(2);
      expect((x * vx + y * vy) / Math.hypot(x, y)).toBeCloseTo(3, 4);
    }
    expect(Math.abs(mean(particles.map(({ x, y }) => x * x + y * y)) - 68)).toBeLessThan(2);
  });

  test('a box bounds them, and a spread is a fan in the plane', async () => {
    const shape = { kind: 'box', size: { x: 8, y: 2, z: 50 } };
    const particles = drawn(
      (await emitting({ ...many, shape, direction: { x: 1 }, spread: 0.5, speed: 1 })).play(1),
    );
    const most = (read) => Math.max(...particles.map((one) => Math.abs(read(one))));
    expect([
      most(({ x }) => x),
      most(({ y }) => y),
      most(({ z }) => z),
      most(({ vx, vy }) => Math.atan2(vy, vx)),
    ]).toEqual([4, 1, 0, 0.5].map((limit) => expect.closeTo(limit, 1)));
  });

  test('in space a circle lies flat, a spread is a cone, and a sphere fills', async () => {
    const cone = drawn(
      (
        await inSpace({ ...many, shape: { kind: 'circle' }, direction: { y: 1 }, spread: 0.5, speed: 1 })
      ).play(1),
    );
    expect(cone.every(({ y, vy }) => y === 0 && vy >= Math.cos(0.5))).toBe(true);
    expect(mean(cone.map(({ vx }) => vx * vx))).toBeCloseTo(mean(cone.map(({ vz }) => vz * vz)), 1);
    const ball = drawn((await inSpace({ ...many, shape: { kind: 'sphere' } })).play(1));
    expect(mean(ball.map(({ x, y, z }) => Math.hypot(x, y, z + 10)))).toBeCloseTo(0.75, 1);
  });
});

describe('drawing', () => {
  test('particles take their layer among shapes, and neighbours share a draw', async () => {
    const game = await open({ fx: [many, { ...many, blend: 'add' }] });
    for (const layer of [3, 1, 1, 1]) game.world.spawn(Transform2, Emitter({ effect: fx, layer }));
    for (const layer of [0, 2]) game.world.spawn(Transform2, Shape({ layer }));
    expect(game.play(1).device.frame.draws.map(({ count }) => count / 6)).toEqual([1, 3000, 1, 1000]);
    expect(game.frame.pick({ x: 100, y: 50 }).entity).toBe(game.world.all([Shape])[1]);
  });

  test('a source is culled only when none of its particles can be seen', async () => {
    const game = await emitting({ rate: 60, speed: 50 }, Transform2({ x: 140 }));
    expect(particleDraws(game.play(10).device)).toHaveLength(1);
    game.world.write(game.entity, Transform2).x = 1000;
    expect(particleDraws(game.play(10).device)).toHaveLength(1);
    expect(particleDraws(game.play(70).device)).toHaveLength(0);
  });

  test('on the HUD they are measured from its anchor', async () => {
    const game = await emitting({ bursts: [{ count: 1 }] }, Hud({ anchor: { x: 1, y: 1 } }));
    expect(drawn(game.play(1))).toMatchObject([{ x: 0, y: 0 }]);
    game.world.despawn(game.entity);
    expect(drawn(game.play(1))).toMatchObject([{ x: 0, y: 0 }]);
  });

  test('in 3D they test depth and write none, and obey layers and the frustum', async () => {
    const game = (await inSpace(many)).play(1);
    expect(particleDraws(game.device)[0].pipeline.descriptor.depth).toEqual({
      compare: 'greater',
      write: false,
    });
    game.world.write(game.entity, Emitter).layers = 2;
    game.world.spawn(Transform3({ z: 30 }), Emitter({ effect: fx }));
    game.world.write(game.world.one([Camera3]), Camera3).layers = 1;
    expect(drawn(game.play(1))).toEqual([]);
  });
});

describe('lifetime', () => {
  test('particles outlive their emitter, and playing again starts again', async () => {
    const game = (await emitting(many)).play(5);
    game.world.write(game.entity, Emitter).playing = false;
    game.play(5).world.write(game.entity, Emitter).playing = true;
    game.play(5).world.despawn(game.entity);
    expect(new Set(drawn(game.play(5)).map(({ seed }) => seed)).size).toBe(1000);
    expect(particleCount(game.play(70).frame)).toBe(0);
  });

  test("the game's stop with it, and the view's go on", async () => {
    const game = (await emitting({ bursts: [{ count: 1 }] })).play(6);
    game.frame.spawn(Transform2, Emitter({ effect: fx }));
    burst(game.frame, fx);
    for (let i = 0; i < 5; i++) game.game.draw(1, 0.1);
    expect(drawn(game).map(({ age }) => age)).toEqual([0.1, 0.5, 0.5].map((age) => expect.closeTo(age, 3)));
  });

  test('a frame sends only the new births', async () => {
    const game = (await emitting({ rate: 20_000, warm: true })).play(3);
    const sent = game.device.frame.uploads.filter(({ texture }) => texture?.label === 'particle births');
    expect(sent.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(2 * 16_384);
  });

  test('an edit shows at once, a lost device loses nothing, and disposing frees all', async () => {
    const game = (await emitting({ rate: 60 })).play(30);
    game.assets.set(fx, encoded(await cookEffect({ rate: 120 })));
    game.presenter.noteAsset(fx);
    game.game.draw();
    const before = drawn(game);
    expect(before).toHaveLength(60);
    game.device.simulateLoss();
    const device = await game.device.recover();
    const bare = device.objects.size;
    game.presenter.setDevice(device);
    game.game.draw();
    expect(drawn({ device })).toEqual(before);
    game.presenter.dispose();
    expect([...device.objects].filter(({ label }) => label !== 'canvas').length).toBeLessThanOrEqual(bare);
  });

  test('bad input warns once, and spoils nothing else', async () => {
    const game = await emitting(many);
    game.world.spawn(Transform2({ x: NaN }), Emitter({ effect: fx }));
    game.world.spawn(Transform2, Emitter({ effect: effect('absent') }));
    game.world.spawn(Transform3, Emitter({ effect: fx }));
    burst(game.frame, fx, { y: Infinity });
    burst(game.frame, fx, { amount: 1e9, clock: 'game' });
    expect(drawn(game.play(3))).toHaveLength(500);
    expect(game.codes().sort()).toEqual([
      'burst-invalid',
      'effect-not-loaded',
      'emitter-invalid',
      'particles-too-many',
      'view-not-3d',
    ]);
    expect(() => burst(game.frame, undefined)).toThrow(expect.objectContaining({ code: 'effect-invalid' }));
  });
});
