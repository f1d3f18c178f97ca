import { describe, expect, test } from 'vitest';
import {
  childOf,
  ContactStayed,
  group,
  hitStop,
  on,
  system,
  teleport,
  TimeScale,
  Transform2,
  Transform3,
  WorldTime,
  write,
} from '../../../src/index.ts';
import { describeEntity } from '../../../src/core/ecs/index.ts';
import { thrownBy } from '../../support/errors.ts';
import { DIMENSIONS, FLAT, SOLID } from './dimensions.ts';
import { G, stage } from './kit.ts';

describe.each(DIMENSIONS)('bodies in $name', (d) => {
  test('fall as the closed form says', () => {
    const { world, run, at, body } = stage(d);
    const stone = world.spawn(
      d.at(0, 100),
      d.ball(0.5),
      d.RigidBody({ velocity: { x: 3, y: 5 }, angularVelocity: d.spin(2) }),
    );
    const feather = world.spawn(d.at(9, 0), d.RigidBody({ gravityScale: 0, damping: 2, velocity: { x: 1 } }));
    run(120);
    expect(at(stone).x).toBeCloseTo(6, 3);
    // Each of the 480 substeps moves by its final speed.
    expect(at(stone).y).toBeCloseTo(100 + 10 - (G * 4 * (1 + 1 / 480)) / 2, 2);
    expect(body(stone).velocity.y).toBeCloseTo(5 - 2 * G, 3);
    expect(d.angleOf(at(stone))).toBeCloseTo(4, 2);
    expect(body(feather).velocity.x).toBeCloseTo((1 + 2 / 60) ** -120, 4);
  });

  test('bounce to the square of their bounce, and report the impact once', () => {
    const { world, run, at, floor, began, ended } = stage(d);
    const ground = floor();
    const ball = world.spawn(d.at(0, 5.5), d.ball(0.5, { bounce: 0.8 }), d.RigidBody);
    let top = 0;
    run(130, (tick) => (top = tick > 70 ? Math.max(top, at(ball).y - 0.5) : 0));
    expect(top / 5).toBeCloseTo(0.64, 1);
    const [contact, ...others] = began();
    expect(others).toEqual([]);
    expect(contact).toMatchObject({
      a: ground,
      b: ball,
      bodyB: ball,
      trigger: false,
      normal: { y: expect.closeTo(1) },
    });
    expect(Math.abs(contact.point.y)).toBeLessThan(0.15);
    expect(contact.speed).toBeCloseTo(Math.sqrt(2 * G * 5), 0);
    expect(ended()).toMatchObject([{ a: ground, b: ball }]);
  });

  test('slide as friction says, on the level and on a slope', () => {
    const { world, run, at, body, floor } = stage(d);
    floor({ friction: 0.8 });
    const puck = world.spawn(
      d.at(0, 0.1),
      d.box(1, 0.2, { friction: 0.2 }),
      d.RigidBody({ velocity: { x: 6 } }),
    );
    const [sled, stone] = [0.2, 0.7].map((friction, nth) => {
      const y = 100 + 100 * nth;
      world.spawn(d.at(0, y, -0.5), d.box(60, 1, { friction }));
      return world.spawn(
        d.at(0.6 * Math.sin(0.5), y + 0.6 * Math.cos(0.5), -0.5),
        d.box(1, 0.2, { friction }),
        d.RigidBody,
      );
    });
    run(120);
    expect(at(puck).x).toBeCloseTo(36 / (2 * 0.4 * G), 1);
    expect(body(sled).velocity.x / Math.cos(0.5)).toBeCloseTo(
      2 * G * (Math.sin(0.5) - 0.2 * Math.cos(0.5)),
      1,
    );
    expect(at(stone).x).toBeCloseTo(0.6 * Math.sin(0.5), 2);
  });

  test('stand in a stack of 20 for a minute, with no sleep to hide a fault', () => {
    const { world, run, at, floor } = stage(d);
    floor();
    const boxes = Array.from({ length: 20 }, (_, nth) =>
      world.spawn(d.at(0.02 * Math.sin(nth), nth + 0.5), d.box(1, 1), d.RigidBody({ canSleep: false })),
    );
    run(3600);
    expect(Math.abs(at(boxes[19]).x)).toBeLessThan(0.25);
    expect(at(boxes[19]).y).toBeGreaterThan(19.25);
  });

  test('never pass a thin wall, however fast, nor a moving one if they are bullets', () => {
    const { world, run, at } = stage(d);
    world.write(d.Gravity).y = 0;
    const shots = [];
    for (const type of ['static', 'kinematic', 'dynamic']) {
      for (const speed of [10, 30, 77, 333, 5000]) {
        for (let nth = 0; nth < 12; nth++) {
          const y = 50 * shots.length;
          const velocity = { x: speed, y: nth % 4 === 3 && speed < 50 ? speed / 5 : 0 };
          const body = d.RigidBody({ bullet: type !== 'static', mass: 0.01, velocity });
          shots.push([
            world.spawn(
              d.at(nth * 0.37, y + (nth % 3), (nth % 2) * nth),
              nth % 2 ? d.box(0.05, 0.05) : d.ball(0.02),
              body,
            ),
            world.spawn(d.at(10, y), d.box(0.01, 24), d.RigidBody({ type, mass: 1e4 })),
          ]);
        }
      }
    }
    run(70);
    for (const [shot, wall] of shots) expect(at(shot).x).toBeLessThan(at(wall).x);
  });

  test('sleep unwritten, and wake for a push, a write, a floor that goes or comes, and other gravity', () => {
    const { world, run, at, body } = stage(d);
    const pairs = [0, 1, 2, 3, 4, 5].map((nth) => [
      world.spawn(d.at(5 * nth, -0.5), d.box(3, 1)),
      world.spawn(d.at(5 * nth, 0.5), d.box(1, 1), d.RigidBody),
    ]);
    const boxes = pairs.map(([, box]) => box);
    run(150);
    const changes = world.track(d.Transform);
    changes.clear();
    run(1);
    expect([changes.any, ...boxes.map((box) => body(box).asleep)]).toEqual([false, ...boxes.map(() => true)]);
    d.applyImpulse(world, boxes[0], { x: 0, y: 3 });
    world.write(boxes[1], d.RigidBody).velocity.y = 3;
    world.despawn(pairs[2][0]);
    world.spawn(d.at(25, -0.2), d.box(1, 1));
    world.write(pairs[3][0], d.Transform).y -= 5;
    run(10);
    expect(boxes.map((box) => Math.sign(Math.round(20 * (at(box).y - 0.5))) + 0)).toEqual([
      1, 1, -1, -1, 0, 1,
    ]);
    expect(changes.mayHaveWritten('y')).toBe(true);
    world.write(d.Gravity).y = 5;
    run(20);
    expect(at(boxes[4]).y).toBeGreaterThan(0.7);
  });

  test.each([0, 0.05])('keep a slow drift or spin under a gravity of %d, with nothing to rest on', (pull) => {
    const { world, run, at, body } = stage(d);
    world.write(d.Gravity).y = -pull;
    const drifter = (y, more, ...parts) =>
      world.spawn(d.at(0, y), d.box(1, 1), d.RigidBody({ velocity: { x: 0.02 }, ...more }), ...parts);
    const [alone, child] = [drifter(0), drifter(5, {}, childOf(world.spawn(d.Transform)))];
    const top = drifter(10, { velocity: { x: 0 }, angularVelocity: d.spin(0.02), gravityScale: 0 });
    const towed = drifter(15, { gravityScale: 0 }, d.Joint({ other: drifter(17, { gravityScale: 0 }) }));
    world.spawn(d.at(0, 19), d.box(9, 1));
    const brushing = drifter(20.001, { lock: { y: true } });
    run(180);
    for (const entity of [alone, child, towed, brushing])
      expect([at(entity).x, body(entity).velocity.x]).toEqual([0.06, 0.02].map((n) => expect.closeTo(n, 4)));
    expect([d.angleOf(at(top)), body(alone).velocity.y]).toEqual(
      [0.06, -3 * pull].map((n) => expect.closeTo(n, 3)),
    );
  });

  test('sleep once damping has stopped them, or while they creep on a floor or hang', () => {
    const { world, run, body, floor } = stage(d);
    floor({ quiet: true });
    const creeping = (more) => d.RigidBody({ velocity: { x: 0.02 }, ...more });
    const bodies = [
      world.spawn(d.at(0, 5), d.ball(0.5), creeping({ gravityScale: 0, damping: 5 })),
      world.spawn(d.at(5, 0.5), d.ball(0.5), creeping()),
      world.spawn(d.at(9, 5), d.ball(0.5), creeping(), d.hinge({ anchor: { y: 1 } })),
    ];
    run(120);
    expect(bodies.map((entity) => body(entity).asleep)).toEqual([true, true, true]);
  });

  test.each([2, -2])('settle and sleep under a parent that is scaled %d by 1', (scale) => {
    const { world, run, at, body, floor } = stage(d);
    floor();
    const rack = world.spawn(d.at(0, 0, 0, scale, 1));
    const bodies = [d.box(1, 1), d.ball(0.5)].map((collider, nth) =>
      world.spawn(d.at(3 * nth, 1, 0.3), collider, d.RigidBody, childOf(rack)),
    );
    run(240);
    for (const entity of bodies)
      expect([body(entity).asleep, at(entity).y]).toEqual([true, expect.closeTo(0.5, 1)]);
  });

  test('take forces for one step, and impulses by their mass and inertia', () => {
    const { world, run, at, body } = stage(d);
    const [held, struck, turned] = [0, 5, 10].map((x) =>
      world.spawn(d.at(x, 0), d.box(1, 1), d.RigidBody({ mass: 3 })),
    );
    d.applyImpulse(world, struck, { x: 6, y: 0 }, { x: 5, y: 0.5 });
    d.applyAngularImpulse(world, turned, d.spin(1));
    run(60, () => {
      d.applyForce(world, held, { x: 0, y: 3 * G });
      d.applyTorque(world, turned, d.spin(1));
    });
    expect(at(held).y).toBeCloseTo(0, 4);
    expect(body(struck).velocity.x).toBeCloseTo(2, 4);
    expect([struck, turned].map((box) => d.spinOf(body(box)))).toEqual([
      expect.closeTo(-6, 3),
      expect.closeTo(4, 3),
    ]);
    run(60);
    expect(body(held).velocity.y).toBeCloseTo(-G, 3);
  });

  test.each(['paused', 'inactive'])('pile up no forces while %s', (how) => {
    const thrust = system('thrust', (tick) => {
      for (const x of [20, 40]) d.applyForce(tick, ship, { x, y: 0 });
      if (how === 'inactive') tick.setActive(ship, tick.number === 30);
      else if (tick.number === 1) tick.pause('play');
      else if (tick.number === 30) tick.resume('play');
    });
    const { world, run, body } = stage(
      { physics: group('play', [d.physics]), RigidBody: d.RigidBody },
      { systems: [thrust] },
    );
    const ship = world.spawn(d.at(0, 0), d.ball(1), d.RigidBody);
    run(30);
    expect(body(ship).velocity.x).toBeCloseTo(1, 3);
  });

  test("keep a rifle bullet's speed", () => {
    const { world, run, at } = stage(d);
    const shot = world.spawn(d.at(0, 0), d.ball(0.01), d.RigidBody({ velocity: { x: 900 } }));
    run(6);
    expect(at(shot).x).toBeCloseTo(90, 1);
  });

  test('report a trigger that they cross within a step', () => {
    const { world, run, began, ended } = stage(d);
    const gate = world.spawn(d.at(10, 0), d.box(0.1, 5, { trigger: true }));
    const shot = world.spawn(d.at(0, 0), d.ball(0.1), d.RigidBody({ velocity: { x: 400 } }));
    run(4);
    expect([began(), ended()]).toMatchObject([
      [{ a: gate, b: shot, point: { x: 10 } }],
      [{ a: gate, b: shot }],
    ]);
  });

  test('show the rotation that they were given, all the way round', () => {
    const { world, run, at } = stage(d);
    const angles = Array.from({ length: 24 }, (_, nth) => nth / 2 - 6);
    const balls = angles.map((angle) => world.spawn(d.at(9 * angle, 0, angle), d.ball(1), d.RigidBody));
    run(2);
    expect(balls.map((ball) => d.angleOf(at(ball)))).toEqual(angles.map((angle) => expect.closeTo(angle, 5)));
  });

  test('keep to their locks', () => {
    const { world, run, at } = stage(d);
    const lock = d === FLAT ? { y: true, rotation: true } : { y: true, rotationZ: true };
    const box = world.spawn(d.at(0, 0), d.box(1, 1), d.RigidBody({ lock }));
    d.applyImpulse(world, box, { x: 1, y: 1 }, { x: 0, y: 0.5 });
    run(60);
    expect([at(box).x, at(box).y, d.angleOf(at(box))]).toEqual([expect.closeTo(1), 0, 0]);
  });

  test('ride a kinematic body, which follows its velocity or its transform, but not its teleports', () => {
    let jumps = false;
    const move = system('move', (tick) => {
      if (jumps) teleport(tick, carts[1], { x: -50 });
      else tick.write(carts[1], d.Transform).x += tick.dt;
    });
    const { world, run, at } = stage(d, { systems: [move] });
    const carts = [1, 0].map((x, nth) =>
      world.spawn(d.at(0, 10 * nth), d.box(4, 1), d.RigidBody({ type: 'kinematic', velocity: { x } })),
    );
    const loads = [1, 11].map((y) => world.spawn(d.at(0, y), d.box(1, 1), d.RigidBody));
    run(180);
    expect(carts.map((cart) => at(cart).x)).toEqual([expect.closeTo(3, 9), expect.closeTo(3, 9)]);
    for (const load of loads) expect(at(load).x).toBeCloseTo(2.9, 1);
    jumps = true;
    run(1);
    expect(at(loads[1]).x).toBeCloseTo(2.9, 1);
  });

  test('meet by layers, past the sixteenth too, and only report a trigger', () => {
    const layers = Array.from({ length: 20 }, (_, nth) => `l${nth}`);
    const { world, run, at, floor, began, ended } = stage(d, { layers });
    floor({ layer: 'l17', mask: ['!l1', '!l18'], quiet: true });
    const gate = world.spawn(d.at(0, 2), d.box(30, 0.5, { trigger: true, mask: ['l19'] }));
    const balls = ['l0', 'l1', 'l18', 'l19'].map((layer, x) =>
      world.spawn(d.at(2 * x, 4), d.ball(0.5, { layer }), d.RigidBody),
    );
    run(90);
    expect(balls.map((ball) => at(ball).y > 0)).toEqual([true, false, false, true]);
    expect(began()).toMatchObject([{ a: gate, b: balls[3], trigger: true }]);
    expect(ended()).toHaveLength(1);
    world.write(gate, d.Collider).layer = 'l1O';
    expect(thrownBy(() => run(1)).code).toBe('layer-unknown');
  });

  test('keep a contact through a change of collider or type, and end it when either goes', () => {
    const { world, run, floor, began, ended, events } = stage(d, {
      systems: [on('stay', ContactStayed, () => {})],
    });
    const ground = floor();
    const box = world.spawn(d.at(0, 0.5), d.box(1, 1), d.RigidBody);
    run(5);
    world.write(box, d.Collider).friction = 1;
    run(5);
    world.write(box, d.RigidBody).type = 'kinematic';
    run(5);
    expect([began().length, ended().length, events.length]).toEqual([1, 0, 15]);
    expect(d.touching(world, box)).toEqual([ground]);
    world.despawn(box);
    const heir = world.spawn(d.at(0, 0.5), d.box(1, 1), d.RigidBody);
    run(1);
    world.setActive(heir, false);
    run(1);
    expect(began().map(({ b }) => b)).toEqual([box, heir]);
    expect(ended().map(({ b }) => b)).toEqual([box, heir]);
  });

  test("are a compound of their children's colliders, and stay where they are under a parent that falls", () => {
    const { world, run, at, floor, began } = stage(d);
    floor();
    const table = world.spawn(d.at(0, 3), d.box(4, 0.2), d.RigidBody);
    const legs = [-1.5, 1.5].map((x) => world.spawn(d.at(x, -1), d.box(0.5, 2), childOf(table)));
    const balloon = world.spawn(d.at(0, 5), d.ball(0.2), d.RigidBody({ gravityScale: 0 }), childOf(table));
    run(120);
    expect(at(table).y).toBeCloseTo(2, 1);
    expect(at(table).y + at(balloon).y).toBeCloseTo(8, 3);
    expect(began()).toMatchObject(legs.map((b) => ({ b, bodyB: table })));
    for (const leg of legs) world.write(leg, d.Transform).y = -0.5;
    run(60);
    expect(at(table).y).toBeCloseTo(1.5, 1);
  });

  test('have colliders that match each instance, under scaled, mirrored and shearing parents', () => {
    const { world, run, at } = stage(d);
    const points =
      d === FLAT
        ? [
            { x: 0, y: 0 },
            { x: 1, y: 0 },
            { x: 1, y: 1 },
          ]
        : [0, 0, -1, 1, 0, -1, 1, 1, -1, 0, 0, 1, 1, 0, 1, 1, 1, 1];
    const wedge = d.Collider({ shape: d === FLAT ? 'polygon' : 'hull', points });
    const under = (x, scaleX, scaleY, ...parts) =>
      world.spawn(...parts, childOf(world.spawn(d.at(x, 0, 0, scaleX, scaleY))));
    under(0, 1, 1, wedge);
    const tall = under(10, 2, 6, d.at(0, 0), wedge);
    under(20, -2, 2, d.at(0, 0), wedge);
    under(30, 4, 2, d.at(0, 0, Math.PI / 4), d.box(1, 1));
    under(40, 4, 1, d.at(0, 0), d.ball(1));
    const heights = () =>
      [0.5, 11, 18.5, 31, 42].map((x) => d.castRay(world, { x, y: 9 }, { x: 0, y: -1 })?.point.y);
    const expected = [0.5, 3, 1.5, Math.SQRT2 - 0.5, Math.sqrt(0.75)].map((y) => expect.closeTo(y, 1));
    expect(heights()).toEqual(expected);
    run(1);
    expect(heights()).toEqual(expected);
    world.add(world.parentOf(tall), d.at(10, 0, 0, 2, 2));
    world.spawn(d.at(60, -0.5), d.box(9, 1));
    const crate = under(60, 3, 3, d.at(0, 1), d.box(1, 1), d.RigidBody);
    run(90);
    expect(heights()[1]).toBeCloseTo(1, 3);
    expect(at(crate).y).toBeCloseTo(0.5, 2);
  });

  test("honour the world's time scale, their own, and a hit-stop", () => {
    const { world, simulation, run, at, body } = stage(d);
    const [plain, slow, stopped] = [1, 0.5, 1].map((scale, x) =>
      world.spawn(d.at(3 * x, 0), d.ball(1), d.RigidBody, TimeScale({ scale })),
    );
    run(30);
    hitStop(simulation.world, 0.5, stopped);
    run(30);
    expect([plain, slow, stopped].map((ball) => body(ball).velocity.y / -G)).toEqual(
      [1, 0.5, 0.5].map((time) => expect.closeTo(time, 3)),
    );
    expect(at(slow).y).toBeCloseTo(at(stopped).y, 1);
    world.write(WorldTime).scale = 0;
    run(30);
    world.write(WorldTime).scale = 0.5;
    run(60);
    expect([plain, slow, stopped].map((ball) => body(ball).velocity.y / -G)).toEqual(
      [1.5, 0.75, 1].map((time) => expect.closeTo(time, 3)),
    );
  });

  test('are not woken or disturbed by a system that only might write them', () => {
    const hashes = [
      [],
      [system('touch', [write(d.Transform), write(d.RigidBody), write(d.Collider)], () => {})],
    ].map((systems) => {
      const { world, simulation, run, floor } = stage(d, { systems });
      floor();
      for (const y of [1, 2.2, 3.4]) world.spawn(d.at(y / 5, y, y), d.box(1, 1), d.RigidBody);
      run(200);
      return simulation.hash();
    });
    expect(hashes[1]).toBe(hashes[0]);
  });

  const flatPoints =
    d === FLAT
      ? { shape: 'polygon', points: [{ x: 0 }, { x: 1 }, { x: 2 }] }
      : { shape: 'hull', points: [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0] };
  test.each([
    ['body-invalid', 'position', () => [d.at(NaN, 0), d.RigidBody]],
    ['collider-invalid', 'position', () => [d.at(NaN, 0), d.ball(1), d.RigidBody]],
    ['collider-invalid', 'position', () => [d.at(0, 0, NaN), d.ball(1), d.RigidBody]],
    ['body-invalid', 'velocity', () => [d.at(0, 0), d.RigidBody({ velocity: { x: Infinity } })]],
    ['body-invalid', 'mass', () => [d.at(0, 0), d.RigidBody({ mass: 0 })]],
    ['component-missing', 'Transform', () => [d.RigidBody]],
    ['body-invalid', 'no solid collider', () => [d.at(0, 0), d.RigidCharacter]],
    ['collider-invalid', 'position', () => [d.at(1e39, 0), d.ball(1)]],
    ['collider-invalid', 'scaled to nothing', () => [d.at(0, 0, 0, 0), d.ball(1)]],
    [
      'collider-invalid',
      'but has a Transform',
      () => [d.Transform === Transform2 ? Transform3 : Transform2, d.ball(1)],
    ],
    ['collider-invalid', 'radius of 0', () => [d.at(0, 0), d.ball(0)]],
    ['collider-invalid', 'width of NaN', () => [d.at(0, 0), d.box(NaN, 1)]],
    ['collider-invalid', 'friction', () => [d.at(0, 0), d.ball(1, { friction: NaN })]],
    ['collider-invalid', 'with no', () => [d.at(0, 0), d.Collider(flatPoints)]],
    ['joint-invalid', 'anchor', () => [d.at(0, 0), d.RigidBody, d.hinge({ anchor: { x: NaN } })]],
    ['joint-invalid', 'from 1 to 0', () => [d.at(0, 0), d.RigidBody, d.hinge({ min: 1, max: 0 })]],
    ['joint-invalid', 'radians', () => [d.at(0, 0), d.RigidBody, d.hinge({ min: -90, max: 90 })]],
    ['joint-invalid', 'no body', () => [d.at(0, 0), d.hinge()]],
  ])('fail with %s for a bad %s, by name, and go on after a restore', (code, words, parts) => {
    const { world, simulation, run, at } = stage(d);
    const sound = world.spawn(d.at(0, 50), d.ball(1), d.RigidBody);
    run(1);
    const snapshot = simulation.snapshot();
    const entity = world.spawn(...parts());
    const error = thrownBy(() => run(1));
    expect(error).toMatchObject({
      code,
      message: expect.stringMatching(`[Ee]ntity ${describeEntity(entity)}`),
    });
    expect(error.message).toContain(words);
    simulation.restore(snapshot);
    run(10);
    expect(at(sound).y).toBeLessThan(49.9);
  });
});

test('a game in pixels needs no setting to fall fast, rest and sleep', () => {
  const { world, run, at, body } = stage(FLAT);
  world.write(FLAT.Gravity).y = -1500;
  world.spawn(FLAT.at(0, -8), FLAT.box(2000, 16));
  const boxes = [0, 1, 2].map((nth) =>
    world.spawn(FLAT.at(0, 800 + 40 * nth), FLAT.box(32, 32), FLAT.RigidBody),
  );
  run(60);
  expect(body(boxes[0]).velocity.y).toBeCloseTo(-1500, 0);
  run(240);
  expect(boxes.map((box) => [Math.round(at(box).y), body(box).asleep])).toEqual([
    [16, true],
    [48, true],
    [80, true],
  ]);
});

test.each([
  ['a lorry', 9.81, 4, 1],
  ['a sprite with gravity left as it was', 9.81, 8, 16],
  ['a sprite seen from above', 0, 4, 8],
  ['a pellet among pixels', 900, 2, 4],
])('the first body decides the metre: %s', (_, gravity, radius, metre) => {
  const { world, run } = stage(FLAT);
  world.write(FLAT.Gravity).y = -gravity;
  world.spawn(FLAT.at(0, 0), FLAT.ball(radius), FLAT.RigidBody);
  run(1);
  expect(world.get(FLAT.Physics).metre).toBe(metre);
});

test('what passes up through a one-way collider touches it only as it lands', () => {
  const { world, run, at, began, ended } = stage(FLAT);
  world.spawn(FLAT.at(0, 2), FLAT.box(4, 0.2, { oneWay: true }));
  const box = world.spawn(FLAT.at(0, 0.52), FLAT.box(1, 1), FLAT.RigidBody({ velocity: { y: 9 } }));
  run(150);
  expect([began().length, ended().length, at(box).y]).toEqual([1, 0, expect.closeTo(2.6, 2)]);
});

test('a one-way collider holds up boxes that land hard and tumble, even if it is quiet', () => {
  const { world, run, at } = stage(FLAT);
  world.spawn(FLAT.at(0, 0), FLAT.box(1000, 0.2, { oneWay: true, quiet: true }));
  const boxes = Array.from({ length: 30 }, (_, nth) =>
    world.spawn(
      FLAT.at(15 * nth - 200, 2 + nth, nth),
      FLAT.box(1, 1),
      FLAT.RigidBody({ angularVelocity: 2 * Math.sin(nth) }),
    ),
  );
  run(240);
  expect(boxes.filter((box) => at(box).y < 0)).toEqual([]);
});

test('every 3D shape rests at its own height, and a box slides over the joins of either side of a mesh, and of a heightfield', () => {
  const d = SOLID;
  const { world, run, at, body, began } = stage(d);
  const points = Array.from({ length: 42 }, (_, nth) => [(nth >> 1) - 10, 0, nth & 1 ? 2 : -2]).flat();
  const indices = Array.from({ length: 20 }, (_, nth) =>
    [0, 1, 2, 2, 1, 3].map((corner) => 2 * nth + corner),
  ).flat();
  world.spawn(d.at(0, -10, Math.PI), d.Collider({ shape: 'mesh', points, indices, friction: 0 }));
  world.spawn(d.at(0, 0), d.Collider({ shape: 'mesh', points, indices, friction: 0 }));
  world.spawn(
    d.at(0, 10),
    d.Collider({
      shape: 'heightfield',
      width: 20,
      depth: 4,
      columns: 21,
      heights: new Float32Array(63),
      friction: 0,
    }),
  );
  const sliders = [-10, 0, 10].map((y) =>
    world.spawn(d.at(-9, y + 0.25), d.box(0.5, 0.5), d.RigidBody({ velocity: { x: 8 } })),
  );
  world.spawn(d.at(0, 19.5), d.box(30, 1));
  const shapes = ['box', 'sphere', 'capsule', 'cylinder', 'cone'].map((shape, x) =>
    world.spawn(d.at(2 * x, 21), d.Collider({ shape, height: 1.2, radius: 0.4 }), d.RigidBody),
  );
  run(120);
  expect(shapes.map((shape) => at(shape).y)).toEqual(
    [20.6, 20.4, 20.6, 20.6, 20.6].map((y) => expect.closeTo(y, 2)),
  );
  for (const slider of sliders) {
    expect(body(slider).velocity).toMatchObject({ x: expect.closeTo(8, 2), y: expect.closeTo(0, 2) });
    expect(began().filter(({ b }) => b === slider)).toHaveLength(1);
  }
});

test("a heightfield's rows run along Z, scaled or mirrored", () => {
  const d = SOLID;
  const { world } = stage(d);
  const field = d.Collider({
    shape: 'heightfield',
    width: 2,
    depth: 2,
    height: 2,
    columns: 3,
    heights: [0, 1, 2, 3, 4, 5],
  });
  world.spawn(d.at(0, 0), field);
  world.spawn(d.at(10, 0, 0, -1, 1), field);
  const heightAt = (x, z) => d.castRay(world, { x, y: 20, z }, { x: 0, y: -1, z: 0 }).point.y;
  expect([heightAt(0.5, -0.5), heightAt(-0.5, 0.5), heightAt(9.5, -0.5)]).toEqual(
    [4.5, 5.5, 4.5].map((y) => expect.closeTo(y, 3)),
  );
});
