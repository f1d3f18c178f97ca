import { describe, expect, test } from 'vitest';
import { Quat } from '../../../src/index.ts';
import { DIMENSIONS, SOLID } from './dimensions.ts';
import { G, stage } from './kit.ts';

describe.each(DIMENSIONS)('joints in $name', (d) => {
  const bob = (world, x, y, ...more) =>
    world.spawn(d.at(x, y), d.ball(0.05), d.RigidBody({ canSleep: false }), ...more);

  test('a pendulum has its period, a spring its stretch, and a rope its length', () => {
    const { world, run, at } = stage(d);
    const [x, y] = [Math.sin(0.1), -Math.cos(0.1)];
    const pendulum = bob(world, x, y, d.hinge({ anchor: { x: -x, y: -y } }));
    const weight = bob(
      world,
      5,
      -1,
      d.Joint({ type: 'spring', otherAnchor: { x: 5 }, stiffness: 50, damping: 10 }),
    );
    const hook = world.spawn(d.at(10, 0), d.RigidBody({ type: 'static' }));
    const hanged = bob(world, 10, -0.5, d.Joint({ type: 'rope', other: hook, length: 2 }));
    const crossings = [];
    run(240, (tick) => at(pendulum).x < 0 === (crossings.length % 2 === 0) && crossings.push(tick));
    expect((crossings[2] - crossings[0]) / 60).toBeCloseTo((2 * Math.PI) / Math.sqrt(G), 1);
    expect(at(weight).y).toBeCloseTo(-1 - G / 50, 2);
    expect(d.jointPosition(world, hanged)).toBeCloseTo(2, 2);
  });

  test('limits hold, counted from where the body was when it was joined', () => {
    const { world, run, at } = stage(d);
    const flap = world.spawn(
      d.at(0, 0, 0.3),
      d.box(2, 0.2),
      d.RigidBody,
      d.hinge({ anchor: { x: -1 }, min: -0.5, max: 0.1 }),
    );
    const drawer = bob(world, 9, 0, d.Joint({ type: 'slider', axis: { x: 1, y: -1 }, max: Math.SQRT2 }));
    run(120);
    expect([d.jointPosition(world, flap), d.angleOf(at(flap))]).toEqual([
      expect.closeTo(-0.5, 2),
      expect.closeTo(-0.2, 2),
    ]);
    expect([at(drawer).x, at(drawer).y, d.jointPosition(world, drawer)]).toEqual(
      [10, -1, Math.SQRT2].map((n) => expect.closeTo(n, 2)),
    );
  });

  test('a motor keeps its speed, has no more than its force, seeks a target, and lets go', () => {
    const { world, run, body } = stage(d);
    const [strong, weak] = [Infinity, 0.5].map((maxForce, x) =>
      world.spawn(
        d.at(3 * x, 0),
        d.box(1, 1),
        d.RigidBody({ mass: 6 }),
        d.hinge({ motor: { mode: 'speed', speed: 3, maxForce } }),
      ),
    );
    run(60);
    expect([strong, weak].map((wheel) => d.spinOf(body(wheel)))).toEqual([
      expect.closeTo(3, 2),
      expect.closeTo(0.5, 2),
    ]);
    Object.assign(world.write(weak, d.Joint).motor, { mode: 'target', target: -1, maxForce: Infinity });
    world.write(strong, d.Joint).motor.mode = 'off';
    d.applyAngularImpulse(world, strong, d.spin(1));
    run(120);
    expect([d.spinOf(body(strong)), d.jointPosition(world, weak)]).toEqual([
      expect.closeTo(4, 2),
      expect.closeTo(-1, 2),
    ]);
    world.write(weak, d.Joint).motor.target = 0.5;
    run(90);
    expect(d.jointPosition(world, weak)).toBeCloseTo(0.5, 2);
  });

  test('a slow motor keeps its body awake, until it is stopped', () => {
    const { world, run, body } = stage(d);
    const mill = world.spawn(
      d.at(0, 0),
      d.box(1, 1),
      d.RigidBody,
      d.hinge({ motor: { mode: 'speed', speed: 0.05 } }),
    );
    run(120);
    expect(d.jointPosition(world, mill)).toBeCloseTo(0.1, 2);
    world.write(mill, d.Joint).motor.speed = 0;
    run(60);
    expect(body(mill).asleep).toBe(true);
  });

  test('a joint whose other body has gone is at 0', () => {
    const { world, run } = stage(d);
    const other = bob(world, 0, 0);
    const joined = bob(world, 1, 0, d.hinge({ other }));
    run(1);
    world.despawn(other);
    expect(d.jointPosition(world, joined)).toBe(0);
  });

  test('a fixed joint holds until it, or its other body, goes', () => {
    const { world, run, at } = stage(d);
    const posts = [0, 9].map((x) => world.spawn(d.at(x, 0, 1), d.box(1, 1)));
    const signs = [0, 9].map((x) => world.spawn(d.at(x + 0.8, 0), d.box(1, 1), d.RigidBody));
    const joints = signs.map((body, nth) => world.spawn(d.Joint({ body, other: posts[nth] })));
    run(150);
    expect(signs.map((sign) => at(sign).y)).toEqual([expect.closeTo(0, 2), expect.closeTo(0, 2)]);
    world.despawn(joints[0]);
    world.despawn(posts[1]);
    run(60);
    for (const sign of signs) expect(at(sign).y).toBeLessThan(-3);
  });
});

test('a ball joint has limits and a motor', () => {
  const d = SOLID;
  const { world, run, at } = stage(d);
  const arm = (z, more) =>
    world.spawn(
      d.Transform({ z }),
      d.box(1, 0.2, { depth: 0.2 }),
      d.RigidBody,
      d.Joint({ type: 'ball', anchor: { x: -0.5 }, axis: { x: 1, y: 0 }, ...more }),
    );
  const limp = arm(0, { swing: 0.4, min: 0, max: 0 });
  const rotation = Quat.fromEuler(0.3, 0.6, 0.5);
  const posed = arm(5, { motor: { mode: 'target', rotation, stiffness: 1e5, damping: 600 } });
  run(120);
  expect(d.angleOf(at(limp))).toBeCloseTo(-0.4, 1);
  expect(Quat.angleBetween(at(posed).rotation, rotation)).toBeLessThan(0.02);
});
