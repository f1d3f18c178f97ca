import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { childOf, Landed, system, TileCollider, writeTiles } from '../../../src/index.ts';
import { Content } from '../../../src/sim/simulation/index.ts';
import { readOnly } from '../../../src/view/features/read-only.ts';
import { codeOf } from '../../support/errors.ts';
import { BLOCK, contentOf, layerOf, mapOf, PLANK } from '../tilemap/kit.ts';
import { DIMENSIONS, FLAT, SOLID } from './dimensions.ts';
import { G, stage } from './kit.ts';

const RIGHT = { x: 1, y: 0 };
const DOWN = { x: 0, y: -1 };

/** A character 1.8 tall whose feet are at (x, y). */
function hero(d, game, x, y, more) {
  const entity = game.world.spawn(
    d.at(x, y + 0.91),
    d.Collider({ shape: 'capsule', radius: 0.4, height: 1.8 }),
    d.RigidCharacter(more),
  );
  const state = () => game.world.get(entity, d.RigidCharacter);
  const steer = (velocity) =>
    void Object.assign(game.world.write(entity, d.RigidCharacter).velocity, velocity);
  return { entity, state, steer, x: () => game.at(entity).x, feet: () => game.at(entity).y - 0.91 };
}

describe.each(DIMENSIONS)('queries in $name', (d) => {
  test('give hits in the world, by every part of a filter', () => {
    const { world, run } = stage(d, { layers: ['glass'] });
    const gate = world.spawn(d.at(2, 0), d.box(1, 4, { trigger: true }));
    const pane = world.spawn(d.at(4, 0), d.box(1, 4, { layer: 'glass' }));
    const cart = world.spawn(d.at(8, 0, Math.PI / 2), d.RigidBody({ type: 'kinematic' }));
    const wheel = world.spawn(d.at(0, 1), d.ball(1, { tags: ['round'] }), childOf(cart));
    const origin = { x: 0, y: 0 };
    for (const steps of [0, 1]) {
      run(steps);
      const first = (options) => d.castRay(world, origin, { x: 5, y: 0 }, options)?.entity;
      const filters = [
        {},
        { triggers: true },
        { mask: '!glass' },
        { tag: 'round' },
        { ignore: pane },
        { where: (one) => one !== pane },
      ];
      expect(filters.map(first)).toEqual([pane, gate, wheel, wheel, wheel, wheel]);
      expect([first({ distance: 3 }), first({ tag: 'round', ignore: cart })]).toEqual([undefined, undefined]);
      const near = (x) => expect.closeTo(x, 2);
      expect(d.castRayAll(world, origin, RIGHT)).toMatchObject([
        { entity: pane, body: pane, distance: 3.5, point: { x: 3.5, y: 0 }, normal: { x: -1 } },
        { entity: wheel, body: cart, distance: near(6) },
      ]);
      expect(d.castShape(world, { shape: d.round, radius: 1 }, { x: 7, y: 9 }, DOWN)).toMatchObject({
        entity: wheel,
        distance: near(7),
        point: { x: near(7), y: near(1) },
        normal: { x: near(0), y: near(1) },
      });
      expect(d.castRay(world, { x: 4, y: 0 }, RIGHT)).toMatchObject({
        entity: pane,
        distance: 0,
        normal: { x: -1 },
      });
      expect(d.overlapShape(world, { width: 5 }, { x: 4, y: 0 }, { triggers: true })).toEqual([
        gate,
        pane,
        wheel,
      ]);
      expect([7.5, 5].map((x) => d.overlapPoint(readOnly(world), { x, y: 0 }))).toEqual([[wheel], []]);
      for (const shape of [{ width: 0 }, hollow])
        expect(codeOf(() => d.overlapShape(world, shape, origin))).toBe('query-invalid');
      expect(codeOf(() => d.castRay(world, origin, origin))).toBe('query-invalid');
      expect(codeOf(() => first({ where: () => d.overlapPoint(world, { x: NaN, y: 0 }) }))).toBe(
        'query-invalid',
      );
    }
  });

  test('see what was spawned, moved, resized and removed since the last step, as the next step does', () => {
    const place = fc.integer({ min: -6, max: 6 });
    const edit = fc.tuple(
      fc.constantFrom('spawn', 'spawn', 'move', 'grow', 'remove', 'step'),
      fc.nat(),
      place,
      place,
    );
    fc.assert(
      fc.property(fc.array(edit, { minLength: 25, maxLength: 40 }), (edits) => {
        const { world, run } = stage(d);
        const balls = new Map();
        for (const [what, pick, x, y] of edits) {
          const ball = [...balls.keys()][pick % balls.size];
          if (what === 'step') run(1);
          else if (what === 'spawn' || !ball) {
            const parts = pick % 2 ? [d.RigidBody({ type: 'kinematic' })] : [];
            balls.set(world.spawn(d.at(x, y), d.ball(1.2), ...parts), { x, y, radius: 1.2 });
          } else if (what === 'move')
            for (const at of [world.write(ball, d.Transform), balls.get(ball)]) Object.assign(at, { x, y });
          else if (what === 'grow') balls.get(ball).radius = ++world.write(ball, d.Collider).radius;
          else world.despawn(balls.delete(ball) && ball);
          const expected = [...balls]
            .filter(([, each]) => Math.abs(each.y - y) < each.radius)
            .map(([entity]) => entity);
          expect(new Set(d.castRayAll(world, { x: -50, y }, RIGHT).map(({ entity }) => entity))).toEqual(
            new Set(expected),
          );
        }
      }),
      { seed: 3, numRuns: 5 },
    );
  });

  const hollow =
    d.name === '2D'
      ? {
          shape: 'chain',
          points: [
            { x: -9, y: 0.5 },
            { x: 9, y: 0.5 },
          ],
        }
      : { shape: 'mesh', points: [-30, 0.5, -9, 30, 0.5, -9, 0, 0.5, 9] };
  test.each([{ shape: 'box', width: 18 }, hollow])(
    'take touching a $shape for neither an overlap nor an obstacle',
    (ground) => {
      const { world, run } = stage(d);
      const floor = world.spawn(d.at(0, -0.5), d.Collider(ground));
      const wall = world.spawn(d.at(5, 0.5), d.box(1, 1));
      for (const steps of [0, 1]) {
        run(steps);
        for (const shape of [{}, { shape: d.round }]) {
          const overlaps = (x, y) => d.overlapShape(world, shape, { x, y });
          expect([overlaps(0, 0.5), overlaps(0, 0.49), overlaps(4, 0.5), overlaps(5, 0.5)]).toEqual([
            [],
            [floor],
            [],
            [wall],
          ]);
          const cast = (x, y) => d.castShape(world, shape, { x: 0, y: 0.4999 }, { x, y });
          expect([cast(0, 1), cast(-1, 0), cast(1, 0), cast(1, -1)]).toMatchObject([
            undefined,
            undefined,
            { entity: wall, distance: expect.closeTo(4, 2) },
            { entity: floor, distance: expect.closeTo(0, 3) },
          ]);
        }
      }
    },
  );

  test.runIf(d === FLAT).each([{ shape: 'box', width: 18 }, hollow])(
    'take no capsule that grazes a $shape for an overlap',
    (ground) => {
      const { world, run } = stage(d);
      const floor = world.spawn(d.at(0, -0.5), d.Collider(ground));
      run(1);
      const within = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
      fc.assert(
        fc.property(within(-6, 6), within(0.2, 1), within(0.1, 2), within(-2, 2), (x, radius, half, tilt) => {
          const angle = Math.abs(tilt) < 1.6 ? tilt : 0;
          const capsule = {
            shape: 'capsule',
            radius,
            height: 2 * (half + radius),
            rotation: angle,
          };
          const y = radius + half * Math.abs(Math.cos(angle));
          const overlaps = (depth) => d.overlapShape(world, capsule, { x, y: y - depth });
          expect([overlaps(0), overlaps(0.0005), overlaps(0.01)]).toEqual([[], [], [floor]]);
        }),
        { seed: 1, numRuns: 300 },
      );
    },
  );

  test('find a fast body where the step left it', () => {
    const { world, run, at } = stage(d);
    const ball = world.spawn(d.at(0, 0), d.ball(0.1), d.RigidBody({ velocity: { x: 200 } }));
    run(3);
    expect(d.overlapPoint(world, at(ball))).toEqual([ball]);
  });
});

describe.each(DIMENSIONS)('characters in $name', (d) => {
  test('land, stand still, jump the closed form and bump their heads', () => {
    const game = stage(d);
    const ground = game.floor();
    const one = hero(d, game, 0, 2);
    game.run(60);
    expect(one.state()).toMatchObject({ grounded: true, ground, velocity: { y: 0 } });
    expect(game.events.filter(({ kind }) => kind === Landed)).toMatchObject([
      { data: { ground, speed: expect.closeTo(6.3, 0) } },
    ]);
    expect(game.began()).toMatchObject([{ a: ground, b: one.entity }]);
    const resting = one.feet();
    game.run(60);
    expect([one.feet(), resting]).toEqual([resting, expect.closeTo(0, 2)]);
    one.steer({ y: 6 });
    game.run(30);
    expect(one.feet() - resting).toBeCloseTo(3 - G / 8, 5);
    game.world.spawn(d.at(0, 4.11), d.box(4, 1));
    game.run(3);
    expect(one.state().velocity.y).toBeLessThanOrEqual(0);
    expect(one.feet()).toBeLessThan(1.85);
  });

  test('walk up and down a slope with no slip and no hop, and slide off a steep one', () => {
    const game = stage(d);
    game.world.spawn(d.at(0, 0, 0.6), d.box(40, 0.2));
    game.world.spawn(d.at(0, 99.5), d.box(20, 1));
    game.world.spawn(d.at(3, 100, 1.1), d.box(10, 0.2));
    const [climber, slipper] = [hero(d, game, 0, 0.3), hero(d, game, 3.6, 103)];
    game.run(90);
    expect(climber.x()).toBeCloseTo(0, 2);
    expect([slipper.state().grounded, slipper.feet()]).toEqual([true, expect.closeTo(100, 2)]);
    const walk = (x) =>
      game.run(60, () => {
        expect(climber.state().grounded).toBe(true);
        for (const one of [climber, slipper]) one.steer({ x });
      });
    walk(5);
    expect([climber.x(), climber.state().groundNormal.x]).toEqual([
      expect.closeTo(5, 1),
      expect.closeTo(-Math.sin(0.6), 2),
    ]);
    expect([slipper.feet(), slipper.state().wallNormal.x]).toEqual([
      expect.closeTo(100, 1),
      expect.closeTo(-1, 2),
    ]);
    walk(-8);
    expect(climber.x()).toBeCloseTo(-3, 1);
  });

  test.each([0.5, 9])('climb steps up to their height at %d m/s, and come down them grounded', (speed) => {
    const game = stage(d);
    game.floor();
    [0.3, 0.6, 0.9, 1.35].forEach((top, nth) => game.world.spawn(d.at(6 + 0.7 * nth, top - 1), d.box(10, 2)));
    const one = hero(d, game, 0, 0, { stepHeight: 0.35 });
    const walk = (x) =>
      game.run(
        Math.ceil(240 / speed),
        (tick) => (one.steer({ x }), expect(one.state().grounded || tick === 0).toBe(true)),
      );
    walk(speed);
    expect([one.feet(), one.x()]).toEqual([expect.closeTo(0.9, 1), expect.closeTo(2.69, 1)]);
    walk(-speed);
    expect(one.feet()).toBeCloseTo(0, 2);
  });

  test('ride platforms that rise, sink and move sideways, and leave with their speed', () => {
    const game = stage(d);
    const riders = [
      { x: 2, y: 6 },
      { x: -3, y: -6 },
    ].map((velocity, nth) => {
      game.world.spawn(d.at(20 * nth, -0.25), d.box(3, 0.5), d.RigidBody({ type: 'kinematic' }));
      return [hero(d, game, 20 * nth, 0), velocity];
    });
    game.run(2);
    for (const [one, velocity] of riders)
      game.world.write(one.state().ground, d.RigidBody).velocity = velocity;
    game.run(60);
    expect(riders.map(([one]) => [one.x(), one.feet()])).toEqual(
      [
        [2, 6],
        [17, -6],
      ].map((at) => at.map((n) => expect.closeTo(n, 2))),
    );
    const [[one]] = riders;
    one.steer({ y: 3 });
    game.run(1);
    expect(one.state()).toMatchObject({
      grounded: false,
      velocity: { x: expect.closeTo(2, 3), y: expect.closeTo(9 - G / 60, 3) },
    });
  });

  test('push a light box and not a heavy one, are pushed by a wall that moves, and set off triggers', () => {
    const game = stage(d);
    game.floor();
    const walkers = [5, 2000].map((mass, nth) => [
      hero(d, game, 20 * nth, 0),
      game.world.spawn(d.at(20 * nth + 2, 0.75), d.box(1.5, 1.5), d.RigidBody({ mass })),
    ]);
    const idle = hero(d, game, -20, 0);
    game.world.spawn(d.at(-22, 1), d.box(1, 3), d.RigidBody({ type: 'kinematic', velocity: { x: 2 } }));
    const gate = game.world.spawn(d.at(-18, 1), d.ball(0.2, { trigger: true }));
    game.run(120, () => walkers.forEach(([one]) => one.steer({ x: 2 })));
    expect(game.at(walkers[0][1]).x).toBeGreaterThan(4.5);
    expect([game.at(walkers[1][1]).x, walkers[1][0].x()]).toEqual([
      expect.closeTo(22, 1),
      expect.closeTo(20.84, 1),
    ]);
    expect(idle.x()).toBeCloseTo(-17.09, 1);
    expect(game.began()).toContainEqual(expect.objectContaining({ a: idle.entity, b: gate, trigger: true }));
  });

  test('slide along a wall with no gravity, and stop in its corner', () => {
    const game = stage(d);
    game.world.spawn(d.at(2, 0), d.box(1, 40));
    game.world.spawn(d.at(0, -6), d.box(40, 1));
    const one = hero(d, game, 0, 0, { gravityScale: 0 });
    game.run(60, () => one.steer({ x: 5, y: -3 }));
    expect([one.x(), one.feet(), one.state().grounded]).toEqual([
      expect.closeTo(1.09, 2),
      expect.closeTo(-3, 2),
      false,
    ]);
    game.run(120, () => one.steer({ x: 500, y: -300 }));
    expect([one.x(), one.feet()]).toEqual([expect.closeTo(1.09, 2), expect.closeTo(-5.5, 2)]);
  });
});

test('a character slides along a wall, rides a turntable, and crosses rough ground in 3D', () => {
  const d = SOLID;
  const game = stage(d);
  game.floor();
  game.world.spawn(d.at(2, 2), d.box(1, 4, { depth: 40 }));
  game.world.spawn(
    d.at(0, 9.5),
    d.Collider({ shape: 'cylinder', radius: 4 }),
    d.RigidBody({ type: 'kinematic', angularVelocity: { y: Math.PI / 4 } }),
  );
  const heights = Array.from({ length: 441 }, (_, nth) => 0.2 * Math.sin(nth % 21) * Math.cos(nth / 21));
  game.world.spawn(d.at(0, 20), d.Collider({ shape: 'heightfield', width: 20, depth: 20, heights }));
  const [slider, rider, rover] = [hero(d, game, 0, 0), hero(d, game, 3, 10), hero(d, game, -8, 20.25)];
  game.run(121, (tick) => {
    slider.steer({ x: 3, z: 3 });
    rover.steer({ x: 7, z: 2 });
    if (tick > 20) expect(rover.state().grounded).toBe(true);
  });
  expect(game.at(slider.entity)).toMatchObject({ x: expect.closeTo(1.09, 2), z: expect.closeTo(6.05, 1) });
  expect(game.at(rider.entity)).toMatchObject({ x: expect.closeTo(0, 1), z: expect.closeTo(-3, 1) });
  expect(game.at(rover.entity)).toMatchObject({ x: expect.closeTo(6.1, 1), z: expect.closeTo(4, 1) });
});

describe('tile layers', () => {
  const d = FLAT;
  // The floor's top is at y = −96, and the planks' at −48.
  const tileAt = (column, row) => (row > 5 ? BLOCK : row === 3 && column > 89 ? PLANK : undefined);
  function field(systems) {
    const game = stage(d, {
      systems,
      content: new Content(contentOf(mapOf({ columns: 100, rows: 8 }, tileAt))),
    });
    game.world.write(d.Gravity).y = -600;
    return { ...game, layer: game.world.spawn(d.at(0, 0), layerOf(), TileCollider) };
  }

  test('let a box slide over every join with no snag and one contact', () => {
    const { world, run, at, body, began, ended } = field();
    const box = world.spawn(
      d.at(20, -89),
      d.box(14, 14, { friction: 0 }),
      d.RigidBody({ velocity: { x: 400 } }),
    );
    run(200);
    expect([body(box).velocity.x, at(box).y, at(box).rotation]).toEqual([
      expect.closeTo(400, 1),
      expect.closeTo(-89, 0),
      expect.closeTo(0, 2),
    ]);
    expect([began().length, ended().length]).toEqual([1, 0]);
  });

  test('show an edit to queries at once and to a sleeping body at the next step', () => {
    let dig = () => {};
    const { world, run, at, body, layer } = field([system('dig', (tick) => dig(tick))]);
    const ball = world.spawn(d.at(168, -90), d.ball(6), d.RigidBody);
    run(150);
    expect([body(ball).asleep, d.overlapPoint(world, { x: 168, y: -120 })]).toEqual([true, [layer]]);
    dig = (tick) => {
      writeTiles(tick, layer).setTile(10, 6, null);
      expect(d.castRay(tick, { x: 168, y: 0 }, DOWN, { ignore: ball }).point.y).toBeCloseTo(-112);
    };
    run(40);
    expect(at(ball).y).toBeCloseTo(-106, 0);
  });

  test('have one-way tiles, which bodies and characters pass from below, stand on and drop through', () => {
    const { world, run, at } = field();
    const box = world.spawn(d.at(1480, -88), d.box(12, 12), d.RigidBody({ velocity: { y: 330 } }));
    const walker = world.spawn(
      d.at(1540, -86),
      d.Collider({ shape: 'capsule', radius: 6, height: 18 }),
      d.RigidCharacter({ velocity: { y: 330 } }),
    );
    const shot = world.spawn(
      d.at(1570, -80),
      d.ball(2),
      d.RigidBody({ gravityScale: 0, velocity: { y: 3000 } }),
    );
    const hail = world.spawn(d.at(1590, 480), d.ball(2), d.RigidBody({ velocity: { y: -3000 } }));
    run(90);
    expect([box, walker, hail].map((each) => Math.round(at(each).y))).toEqual([-42, -39, -46]);
    expect(at(shot).y).toBeCloseTo(-80 + 4500, 0);
    world.write(walker, d.RigidCharacter).dropThrough = true;
    run(40);
    expect(Math.round(at(walker).y)).toBe(-87);
  });
});
