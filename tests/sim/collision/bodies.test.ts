import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Body2,
  Character2,
  childOf,
  Collider2,
  ContactBegan,
  ContactEnded,
  ContactStayed,
  Gravity2,
  hitStop,
  on,
  onContact,
  overlapShape2,
  Platformer,
  rules,
  tag,
  TimeScale,
  touching2,
  Transform2,
  Transform3,
} from 'tickwright';
import { DEVELOPMENT } from '#mode';
import { carryWorld } from '../../../src/sim/save/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { thrownBy } from '../../support/errors.ts';
import { DT, near, pointsOf, SHAPES, stageOf } from './stage.ts';
import { Tally, yard } from './yard.ts';

const moving = (x, y, more) => Body2({ velocity: { x, y }, ...more });

describe('closed forms', () => {
  test.for([20, 60, 144])('a throw follows its parabola at %i ticks a second', (tickRate) => {
    const stage = stageOf({ gravity: 10, tickRate });
    const [ball, bare] = [stage.put(0, 0, {}, moving(3, 4)), stage.world.spawn(Transform2, moving(3, 4))];
    stage.step(2 * tickRate);
    for (const body of [ball, bare])
      expect([stage.at(body), stage.velocity(body)]).toEqual([near(6, -12), near(3, -16)]);
  });

  test.for(Object.keys(SHAPES))(
    'each bounce of a %s keeps its share of the speed, until it rests',
    (shape) => {
      const stage = stageOf({ gravity: 10 });
      stage.block(-5, -1, 5, 0);
      const ball = stage.put(0, 4.5, { ...SHAPES[shape], bounce: 0.8 }, Body2);
      let [strike, speed] = [Math.sqrt(0.8), Math.sqrt(80) * 0.8];
      for (let tick = 1; tick <= 240; tick++) {
        stage.step();
        if (tick * DT > strike + speed / 5) [strike, speed] = [strike + speed / 5, speed * 0.8];
        const time = tick * DT - strike;
        if (time > 0) expect(stage.at(ball).y).toBeCloseTo(0.5 + speed * time - 5 * time * time, 6);
      }
      expect(
        stage
          .sent(ContactBegan)
          .slice(0, 2)
          .map((hit) => hit.speed),
      ).toEqual([expect.closeTo(Math.sqrt(80), 6), expect.closeTo(Math.sqrt(80) * 0.8, 6)]);
      expect([stage.step(400).at(ball), stage.velocity(ball)]).toEqual([near(0, 0.5), near(0, 0)]);
    },
  );

  test.for([0, 0.2, 0.7])('a slide down 30° with a friction of %f', (friction) => {
    const stage = stageOf({ gravity: 10 });
    const [sine, cosine] = [0.5, Math.sqrt(0.75)];
    stage.put(0, 0, { width: 100, rotation: -Math.PI / 6, friction });
    const box = stage.put(sine, cosine, { rotation: -Math.PI / 6, friction }, Body2);
    const gone = 0.5 * Math.max(0, 10 * (sine - friction * cosine)) * 2 ** 2;
    expect(stage.step(120).at(box)).toEqual(near(sine + gone * cosine, cosine - gone * sine));
    expect([stage.sent(ContactBegan).length, stage.sent(ContactEnded).length]).toEqual([1, 0]);
  });

  test('friction stops a box after v² / 2μg, and damping divides the speed', () => {
    const stage = stageOf({ gravity: 10 });
    stage.block(-5, -1, 50, 0, { friction: 0.125 });
    const box = stage.put(0, 0.5, {}, moving(5, 0));
    const damped = stage.put(0, 9, {}, moving(5, 0, { damping: 2, gravityScale: 0 }));
    expect(stage.step(150).at(box)).toEqual(near(5, 0.5));
    expect(stage.velocity(damped).x).toBeCloseTo(5 / (1 + 2 * DT) ** 150, 9);
  });

  test.for([4, 400])('two bodies that meet at a speed of %i keep their momentum', (speed) => {
    for (const bounce of [0, 0.5, 1]) {
      const stage = stageOf();
      const light = stage.put(-3, 0, { shape: 'circle', bounce }, moving(speed, 0));
      const heavy = stage.put(0, 0, {}, Body2({ mass: 3 }));
      stage.step(60);
      expect(stage.velocity(light)).toEqual(near((speed * (1 - 3 * bounce)) / 4, 0));
      expect(stage.velocity(heavy)).toEqual(near((speed * (1 + bounce)) / 4, 0));
    }
  });
});

describe('sweeping', () => {
  const WALLS = [
    { width: 0.001, height: 4000 },
    {
      shape: 'chain',
      points: pointsOf([
        [0, -2000],
        [0, 0],
        [0, 2000],
      ]),
    },
  ];

  test('a bullet never passes a thin wall', () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const shot = fc.record({
      shape: fc.constantFrom(...Object.values(SHAPES)),
      wall: fc.constantFrom(...WALLS),
      speed: fc.constantFrom(30, 999, 1e5),
      size: between(0.01, 1),
      slant: between(-0.5, 0.5),
      bounce: between(0, 1),
    });
    fc.assert(
      fc.property(shot, ({ shape, wall, speed, size, slant, bounce }) => {
        const stage = stageOf();
        stage.put(0, 0, wall);
        const at = Transform2({ x: -2, scaleX: size, scaleY: size, rotation: slant });
        const bullet = stage.world.spawn(
          at,
          Collider2({ ...shape, bounce }),
          moving(speed, (speed * slant) / 10),
        );
        for (let i = 0; i < 6; i++) expect(stage.step().at(bullet).x).toBeLessThan(0);
        expect(stage.sent(ContactBegan)).toHaveLength(1);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test('a crowd pressed against a thin wall stays on its side', () => {
    const stage = stageOf();
    stage.put(0, 0, WALLS[1]);
    const crowd = Array.from({ length: 12 }, (_, i) =>
      stage.put(-0.1 - i * 0.05, 0, { shape: 'circle', radius: 0.1 }, moving(5, 0, { mass: 4 ** i })),
    );
    stage.step(30);
    for (const body of crowd) expect(stage.at(body).x).toBeLessThan(-0.0999);
  });

  test('a fast, thin paddle strikes a ball at rest', () => {
    const stage = stageOf();
    const paddle = stage.put(-1, 0, { width: 0.01, height: 3 }, moving(120, 0, { type: 'kinematic' }));
    const ball = stage.put(0, 0, { shape: 'circle', radius: 0.1, bounce: 1 }, Body2);
    expect(stage.step(3).velocity(ball)).toEqual(near(240, 0));
    expect(stage.at(ball).x).toBeGreaterThan(stage.at(paddle).x);
  });

  test.for([
    [{}, 'dynamic', true],
    [{ trigger: true }, 'dynamic', false],
    [{}, 'kinematic', false],
  ])('what is passed within one tick is reported: %j, %s', ([collider, type, trigger]) => {
    const stage = stageOf();
    const gate = stage.put(0, 0, { width: 0.01, trigger });
    const bullet = stage.put(-5, 0, { shape: 'circle', radius: 0.1, ...collider }, moving(600, 0, { type }));
    expect(stage.step().at(bullet).x).toBeCloseTo(5);
    expect(stage.sent(ContactBegan)).toMatchObject([
      { a: gate, b: bullet, point: near(-0.005, 0), normal: near(-1, 0) },
    ]);
    expect(stage.step().sent(ContactEnded)).toHaveLength(1);
  });

  test.for(Object.keys(SHAPES))('a %s slides over the joins between boxes without a check', (shape) => {
    const stage = stageOf({ gravity: 30 });
    for (let i = 0; i < 30; i++) stage.block(i * 0.7, -1, (i + 1) * 0.7, 0);
    const puck = stage.put(0.5, 0.5, { ...SHAPES[shape], friction: 0 }, moving(7, 0));
    expect([stage.step(120).at(puck), stage.velocity(puck)]).toEqual([near(14.5, 0.5), near(7, 0)]);
    const met = stage.sent(ContactBegan).map(({ a }) => a);
    expect(new Set(met).size).toBe(met.length);
  });
});

describe('resting', () => {
  test('a heap of circles settles, and stays apart', () => {
    const stage = stageOf({ gravity: 10 });
    stage.put(0, 0, {
      shape: 'chain',
      points: pointsOf([
        [-3, 30],
        [-3, 0],
        [3, 0],
        [3, 30],
      ]),
    });
    const heap = Array.from({ length: 36 }, (_, i) =>
      stage.put(((i * 1.37) % 5) - 2.5, 1 + i * 0.3, { shape: 'circle' }, Body2),
    );
    stage.step(360);
    const before = heap.map(stage.at);
    stage.step(10);
    heap.forEach((ball, i) => {
      expect(stage.at(ball)).toEqual(near(before[i].x, before[i].y, 1));
      expect(overlapShape2(stage.world, { shape: 'circle', radius: 0.45 }, stage.at(ball))).toEqual([ball]);
    });
  });

  test('a stack of 20 boxes stands, and its contacts last', () => {
    const stage = stageOf({ gravity: 10 });
    stage.block(-5, -1, 5, 0);
    const boxes = Array.from({ length: 20 }, (_, i) =>
      stage.put((i % 3) / 10, 19.5 - i, {}, Body2({ mass: 20 - i })),
    );
    stage.step(600);
    boxes.forEach((box, i) => expect(stage.at(box)).toEqual(near((i % 3) / 10, 19.5 - i, 3)));
    expect([stage.sent(ContactBegan).length, stage.sent(ContactEnded).length]).toEqual([20, 0]);
  });

  test.for([
    [2, 0],
    [0, 2],
    [0, -2],
  ])('a crate rides a kinematic platform that goes at (%i, %i)', ([x, y]) => {
    const stage = stageOf({ gravity: 10 });
    const platform = stage.block(-5, -1, 5, 0, { oneWay: true }, moving(x, y, { type: 'kinematic' }));
    const crate = stage.put(0, 0.5, {}, moving(x, y));
    expect(stage.step(60).at(crate)).toEqual(near(x, y + 0.5));
    expect([touching2(stage.world, crate), stage.sent(ContactEnded)]).toEqual([[platform], []]);
  });

  test('a body goes up through a one-way collider unreported, and lands on it', () => {
    const stage = stageOf({ gravity: 10 });
    stage.block(-5, 2, 5, 2.2, { oneWay: true });
    const ball = stage.put(0, 0, { shape: 'circle' }, moving(0, 10));
    expect(stage.step(60).sent(ContactBegan)).toEqual([]);
    expect(stage.step(90).at(ball)).toEqual(near(0, 2.7));
  });

  test('children make a compound, which stops as one and never meets itself', () => {
    const stage = stageOf({ gravity: 10 });
    const post = stage.block(1.5, -1, 2.5, 0);
    const body = stage.world.spawn(Transform2({ y: 3 }), Body2);
    const [, , foot] = [0, 0.5, 2].map((x) => stage.put(x, -1, {}, childOf(body)));
    expect(stage.step(90).at(body)).toEqual(near(0, 1.5));
    expect(stage.sent(ContactBegan)).toMatchObject([{ a: post, b: foot, bodyA: post, bodyB: body }]);
  });

  test("a body under a scaled, turned parent falls along the world's axes", () => {
    const stage = stageOf({ gravity: 10 });
    stage.block(-5, -1, 5, 0);
    const parent = stage.world.spawn(Transform2({ y: 5, rotation: Math.PI / 2, scaleX: 2, scaleY: 2 }));
    const body = stage.put(0, 0, {}, Body2, childOf(parent));
    expect(stage.step(90).at(body)).toEqual(near(-2, 0));
  });

  test('a time scale slows one body, and a hit-stop holds it and its contacts', () => {
    const stage = stageOf();
    stage.put(0, 0, { width: 9, trigger: true });
    const slow = stage.put(0, 0, {}, moving(1, 0), TimeScale({ scale: 0.5 }));
    stage.step(59).step(1, (tick) => hitStop(tick, 1, slow));
    expect([stage.step(60).at(slow), stage.sent(ContactEnded)]).toEqual([near(0.5, 0), []]);
    expect(stage.step(60).at(slow)).toEqual(near(1, 0));
  });
});

describe('contacts', () => {
  test('a trigger begins, stays and ends, and blocks nothing', () => {
    const stage = stageOf({ after: [on('stay', ContactStayed, () => {})] });
    const zone = stage.put(0, 0, { trigger: true });
    const body = stage.put(-1.5, 0, {}, moving(6, 0));
    expect(stage.step(5).sent(ContactBegan)).toEqual([]);
    expect(stage.step().sent(ContactBegan)).toMatchObject([{ a: zone, b: body, trigger: true, speed: 6 }]);
    expect(stage.step(24).at(body)).toEqual(near(1.5, 0));
    expect([stage.sent(ContactStayed).length, stage.sent(ContactEnded).length]).toEqual([18, 1]);
  });

  test('nothing is sent that nobody asked for', () => {
    const stage = stageOf();
    stage.put(0, 0, { trigger: true });
    stage.put(0, 0, { trigger: true, quiet: true }, Body2);
    stage.put(0, 0, {});
    stage.put(0.2, 0, { trigger: true, mask: ['!default'] }, Body2);
    expect(stage.step(3).sent(ContactBegan)).toEqual([]);
    stage.put(0, 0, { trigger: true }, Body2);
    expect([stage.step(3).sent(ContactBegan).length, stage.sent(ContactStayed)]).toEqual([2, []]);
  });

  test.for(['despawn', 'deactivate', 'remove', 'replace'])('a contact ends when one side goes: %s', (how) => {
    const stage = stageOf();
    const { world } = stage;
    const zone = stage.put(0, 0, { trigger: true });
    const body = stage.put(0, 0, {}, Body2);
    stage.step();
    if (how === 'deactivate') world.setActive(body, false);
    else if (how === 'remove') world.remove(body, Collider2);
    else world.despawn(body);
    if (how === 'replace') stage.put(0, 0, {}, Body2);
    expect(stage.step().sent(ContactEnded)).toEqual([
      { a: zone, b: body, bodyA: zone, bodyB: body, trigger: true },
    ]);
    expect(stage.sent(ContactBegan)).toHaveLength(how === 'replace' ? 2 : 1);
  });

  test.for([
    [{ layer: 'hero' }, { mask: ['hero'] }, true],
    [{ layer: 'ghost' }, { mask: 'hero, wall' }, false],
    [{ layer: 'ghost' }, { mask: ['!ghost'] }, false],
    [{ mask: ['hero'] }, { layer: 'wall' }, false],
    [{ mask: [] }, {}, false],
  ])('both masks must agree: %j and %j', ([ours, theirs, blocked]) => {
    const stage = stageOf();
    stage.put(2, 0, theirs);
    const body = stage.put(0, 0, ours, moving(4, 0));
    expect(stage.step(60).at(body).x).toBeCloseTo(blocked ? 1 : 4);
  });

  test('onContact picks a pair by component, tag or layer, and turns the event to match', () => {
    const Ship = tag('Ship');
    const heard = [];
    const hear = (tick, first, second, { a, normal }) => heard.push([first, second, a, normal?.x]);
    const stage = stageOf({
      after: [
        onContact('layer', ContactBegan, 'default', Ship, hear),
        onContact('dock', ContactBegan, Ship, 'dock', hear),
        onContact('other', ContactBegan, Ship, 'mine', hear),
        onContact('leave', ContactEnded, 'dock', null, hear),
      ],
    });
    const dock = stage.put(1, 0, { tags: ['dock'] });
    const ship = stage.world.spawn(Ship, Transform2, Body2);
    const hull = stage.put(0, 0, {}, childOf(ship));
    stage.step().world.despawn(ship);
    stage.step();
    expect(heard).toEqual([
      [dock, ship, dock, -1],
      [ship, dock, hull, 1],
      [dock, ship, dock, undefined],
    ]);
  });
});

describe('mistakes', () => {
  const corners = (...xy) => Collider2({ shape: 'polygon', points: pointsOf(xy) });
  test.for([
    ['collider-invalid', /width of NaN/, Collider2({ width: NaN })],
    ['collider-invalid', /radius of 0/, Collider2({ shape: 'circle', radius: 0 })],
    ['collider-invalid', /lower than it is wide/, Collider2({ shape: 'capsule', height: 0.5 })],
    ['collider-invalid', /no area/, corners([0, 0], [1, 1], [2, 2])],
    ['collider-invalid', /not convex/, corners([0, 0], [2, 0], [1, 0.5], [1, 2])],
    ['collider-invalid', /not convex/, corners([0, 3], [2, -3], [-3, 1], [3, 1], [-2, -3])],
    ['collider-invalid', /point that is not finite/, corners([0, 0], [1, 0], [NaN, 1])],
    [
      'collider-invalid',
      /chain of no length/,
      Collider2({
        shape: 'chain',
        points: pointsOf([
          [1, 1],
          [1, 1],
        ]),
      }),
    ],
    ['collider-invalid', /not finite/, Transform2({ x: NaN })],
    ['collider-invalid', /not finite/, Transform2({ rotation: Infinity })],
    ['collider-invalid', /scaled to nothing/, Transform2({ scaleY: 0 })],
    ['collider-invalid', /bounce of NaN/, Collider2({ bounce: NaN })],
    ['body-invalid', /both a Body2 and a Character2/, Body2, Character2],
    ['layer-unknown', /"walll". Did you mean "wall"/, Collider2({ mask: ['!walll'] })],
    ['layer-unknown', /rules\(\{ layers/, Collider2({ layer: 'enemy' })],
    ['body-invalid', /velocity/, moving(NaN, 0)],
    ['body-invalid', /mass of 0/, Body2({ mass: 0 })],
    [
      'body-invalid',
      /chain/,
      Body2,
      Collider2({
        shape: 'chain',
        points: pointsOf([
          [0, 0],
          [1, 1],
        ]),
      }),
    ],
    ['body-invalid', /not finite/, Character2, Platformer({ move: NaN })],
    ['component-missing', /no Character2/, Platformer],
  ])('%s %s names the entity', ([code, message, ...additions]) => {
    const stage = stageOf();
    stage.put(9, 9, {});
    const entity = stage.put(0, 0, {});
    stage.step().world.add(entity, ...additions);
    const error = thrownBy(() => stage.step());
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(error.message).toMatch(/entity 1v1/i);
  });

  test('gravity that is not finite says so', () => {
    const stage = stageOf();
    stage.world.write(Gravity2).y = NaN;
    expect(thrownBy(() => stage.step()).code).toBe('physics-invalid');
  });

  test('a collider with only a 3D transform says so', () => {
    const stage = stageOf();
    stage.world.spawn(Transform3({ x: 4 }), Collider2);
    expect(() => stage.step()).toThrow(/0v1 is 2D, but has a Transform3/);
  });

  test.runIf(DEVELOPMENT)('a body with no system to move it says so', () => {
    const idle = rules({ start: (tick) => void tick.spawn(Transform2, Body2) });
    expect(() => new Simulation(idle, originOf(idle)).step()).toThrow(/Entity 0v1 has a Body2.*Add collide/);
  });
});

test('a run that is restored, forked or saved at every tick equals an unbroken one', () => {
  const unbroken = new Simulation(yard, originOf(yard, { seed: 2 }));
  let broken = unbroken.fork();
  const start = broken.snapshot();
  for (let tick = 0; tick < 100; tick++) {
    const now = broken.snapshot();
    if (tick % 10 === 0) broken = broken.fork();
    else if (tick % 10 === 1) broken = new Simulation(yard, carryWorld(broken.world, yard, yard).snapshot);
    else if (tick % 10 === 5) broken.restore(start);
    // A wrong turn leaves the cache with another history.
    if (tick % 5 === 0) broken.step();
    broken.restore(tick % 10 === 1 ? broken.snapshot() : now);
    broken.step();
    unbroken.step();
    if (broken.hash() !== unbroken.hash())
      expect(broken.world.diff(unbroken.world), `tick ${tick}`).toBeUndefined();
  }
  const { began, stayed, ended } = unbroken.world.get(Tally);
  expect(Math.min(began, stayed, ended)).toBeGreaterThan(100);
  for (const body of unbroken.world.all([Body2]))
    expect(Math.abs(unbroken.world.get(body, Transform2).x)).toBeLessThan(9);
});
