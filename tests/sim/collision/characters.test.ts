import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Body2,
  Character2,
  ContactBegan,
  ContactEnded,
  hitStop,
  Jumped,
  Landed,
  overlapPoint2,
  overlapShape2,
  Platformer,
  teleport,
  TileCollider,
  TopDown,
  Transform2,
  writeTiles,
  castRay2,
} from 'tickwright';
import { FLIP_X, FLIP_Y } from '../../../src/core/formats/index.ts';
import { BLOCK, contentOf, layerOf, mapOf, PLANK, SLOPE } from '../tilemap/kit.ts';
import { DT, near, stageOf } from './stage.ts';

const FEET = { box: {}, capsule: { shape: 'capsule' } };

/** A hero with its feet at (x, y), which has had a tick to find the ground that `build` makes. */
function level(build, { x = 0, y = 0, content, ...options } = {}) {
  const stage = stageOf({ content });
  const built = build(stage);
  const hero = stage.hero(x, y, { ...options, platformer: { startTime: 0, ...options.platformer } });
  const state = () => stage.world.get(hero, Character2);
  const feet = () => ({ x: stage.at(hero).x, y: stage.at(hero).y - 1 });
  /** Gives each tick's feet, and whether they were on the ground. */
  const play = (ticks, controls = {}, each = undefined) =>
    Array.from({ length: ticks }, () => {
      Object.assign(stage.world.write(hero, Platformer), { move: 0, jump: false, drop: false }, controls);
      stage.step(1, each);
      return { ...feet(), grounded: state().grounded };
    });
  play(1);
  return { ...stage, built, hero, state, feet, play };
}
const floor = (stage) => stage.block(-50, -1, 50, 0);
const highest = (path) => Math.max(...path.map(({ y }) => y));
const allGrounded = (path) => path.every(({ grounded }) => grounded);

describe.for(Object.keys(FEET))('a platformer with a %s', (shape) => {
  const collider = FEET[shape];

  test('runs over joins at its speed, and is stopped by a wall', () => {
    const { play, feet, state } = level(
      (stage) => {
        for (let i = -1; i < 30; i++) stage.block(i * 0.7, -1, (i + 1) * 0.7, 0);
        stage.block(12, 0, 13, 5);
      },
      { collider },
    );
    expect([allGrounded(play(60, { move: 1 })), feet()]).toEqual([true, near(8, 0)]);
    play(60, { move: 1 });
    expect([feet(), state().wall, state().velocity.x]).toEqual([near(11.5, 0), 1, 0]);
  });

  test('keeps to a hill at its speed along the ground, and stands still on it', () => {
    const { play, feet, state } = level(
      (stage) => [
        floor(stage),
        stage.polygon([
          [2, 0],
          [10, 6],
          [17, 0],
        ]),
      ],
      { collider },
    );
    const path = play(40, { move: 1 });
    expect(Math.hypot(path[39].x - path[29].x, path[39].y - path[29].y)).toBeCloseTo(80 * DT, 6);
    expect(state().groundNormal).toMatchObject(near(-0.6, 0.8));
    play(10);
    const { x, y } = feet();
    expect(play(30).at(-1)).toMatchObject(near(x, y));
    expect([allGrounded(play(160, { move: 1 })), feet().y]).toEqual([true, expect.closeTo(0, 6)]);
  });

  test("can't climb a steep slope, even by steps or jumps, and slides down it", () => {
    const { play, feet } = level(
      (stage) => [
        floor(stage),
        stage.polygon([
          [2, 0],
          [12, 20],
          [12, 0],
        ]),
      ],
      { collider, character: { stepHeight: 0.4 } },
    );
    expect(highest(play(60, { move: 1 }))).toBeCloseTo(0, 6);
    for (let i = 0; i < 3; i++)
      expect(highest([...play(25, { move: 1, jump: true }), ...play(45, { move: 1 })])).toBeLessThan(3.01);
    expect(feet().y).toBeCloseTo(0, 6);
  });

  test.for([0.3, 0.7])(
    'goes up and down steps of %f without leaving the ground, but no higher one',
    (rise) => {
      const stairs = (stage) => [
        floor(stage),
        [1, 2, 3].map((i) => stage.block(2 * i, 0, 20, rise * i)),
        stage.block(10, 0, 20, 4 * rise + 0.02),
      ];
      const { play, feet } = level(stairs, { collider, character: { stepHeight: rise } });
      expect([allGrounded(play(120, { move: 1 })), feet().y]).toEqual([true, expect.closeTo(3 * rise, 6)]);
      expect(feet().x).toBeGreaterThan(9.49);
      expect([allGrounded(play(100, { move: -1 })), feet().y]).toEqual([true, expect.closeTo(0, 6)]);
    },
  );

  test('jumps up through a one-way platform, and a tap drops it through one alone', () => {
    const planks = (stage) => [
      floor(stage),
      [1.2, 2.5].map((y) => stage.block(-3, y - 0.2, 3, y, { oneWay: true })),
    ];
    const { play, feet } = level(planks, { collider });
    play(60, { jump: true });
    expect(feet()).toEqual(near(0, 2.5));
    play(1, { drop: true });
    expect(play(60).at(-1)).toEqual({ ...near(0, 1.2), grounded: true });
  });

  test('slips past the corner of a ceiling, and is stopped by more of it', () => {
    const under = (left) => level((stage) => [floor(stage), stage.block(left, 3, 9, 4)], { collider });
    const slipping = under(0.25);
    expect([highest(slipping.play(30, { jump: true })), slipping.feet().x]).toEqual([
      expect.closeTo(3, 2),
      expect.closeTo(-0.25, 6),
    ]);
    const stopped = under(-0.1);
    expect(highest(stopped.play(30, { jump: true }))).toBeCloseTo(1, 6);
  });

  test.for([
    [3, 0],
    [0, 9],
    [-2, -9],
  ])('rides a platform that the rules move at (%i, %i)', ([x, y]) => {
    const { play, feet, built, sent, state } = level(
      (stage) => stage.block(-2, -0.2, 2, 0, { oneWay: true }),
      { collider },
    );
    const move = (tick) => {
      tick.write(built, Transform2).x += x * DT;
      tick.write(built, Transform2).y += y * DT;
    };
    expect([allGrounded(play(60, {}, move)), feet(), sent(ContactEnded)]).toEqual([true, near(x, y), []]);
    expect(state().groundVelocity).toMatchObject(near(x, y));
    play(10, { jump: true }, move);
    expect(play(110, {}, move).at(-1)).toEqual({ ...near(3 * x, 3 * y), grounded: true });
  });

  test('never ends up inside a level, whatever is pressed', () => {
    const controls = fc.record({ move: fc.constantFrom(-1, 0, 1), jump: fc.boolean() });
    const cave = (stage) => {
      stage.put(0, 0, {
        shape: 'chain',
        closed: true,
        points: [
          [-8, 0],
          [1, 0],
          [3, 1],
          [4, -1],
          [5, 2],
          [8, 3],
          [6, 7],
          [-7, 5],
        ].map(([x, y]) => ({ x, y })),
      });
      stage.put(-4, 0, { shape: 'circle', radius: 1.5 });
      stage.put(0, 4, { rotation: 0.5, width: 3 });
    };
    fc.assert(
      fc.property(fc.array(controls, { minLength: 14, maxLength: 14 }), (presses) => {
        const { play, world, at, hero, state } = level(cave, {
          collider,
          character: { stepHeight: 0.3 },
          platformer: { speed: 14 },
        });
        for (const pressed of presses) {
          play(11, pressed);
          expect(overlapShape2(world, { height: 2, ...collider }, at(hero), { ignore: hero })).toEqual([]);
          expect([Math.abs(at(hero).x) < 8, at(hero).y > -1, state().crushed]).toEqual([true, true, false]);
        }
      }),
      { seed: 3, numRuns: 8 },
    );
  });
});

describe('jumping', () => {
  test('a held jump reaches its height in its time, and a tap far less', () => {
    const { play, sent, hero } = level(floor, { platformer: { jumpHeight: 4, riseTime: 0.5 } });
    const path = play(90, { jump: true });
    expect([path[29].y, highest(path)]).toEqual([expect.closeTo(4, 6), expect.closeTo(4, 6)]);
    expect(sent(Jumped)).toEqual([{ entity: hero, inAir: false }]);
    expect(sent(Landed).at(-1).speed).toBeCloseTo(16 * Math.sqrt(1.5), -0.3);
    play(1);
    const speed = 16 - 32 * DT;
    expect(highest([...play(1, { jump: true }), ...play(60)])).toBeCloseTo(
      ((16 + speed) * DT) / 2 + speed ** 2 / (2 * 32 * 3.5),
      2,
    );
  });

  test.for([
    [5, 1],
    [7, 0],
  ])('a press %i ticks after running off a ledge makes %i jumps', ([late, jumps]) => {
    const { play, state, sent } = level((stage) => stage.block(-1, -1, 1, 0));
    while (state().grounded) play(1, { move: 1 });
    play(late - 1);
    play(1, { jump: true });
    play(2);
    play(2, { jump: true });
    expect(sent(Jumped)).toHaveLength(jumps);
  });

  test.for([
    [6, 1],
    [9, 0],
  ])('a press %i ticks before landing makes %i jumps', ([early, jumps]) => {
    const landing = level(floor, { y: 5 })
      .play(60)
      .findIndex(({ grounded }) => grounded);
    const { play, sent } = level(floor, { y: 5 });
    play(landing + 1 - early);
    play(20, { jump: true });
    expect(sent(Jumped)).toHaveLength(jumps);
  });

  test('air jumps are counted, and a press during a hit-stop is kept', () => {
    const { play, sent } = level(floor, { platformer: { airJumps: 1 } });
    play(1, {}, (tick) => hitStop(tick, 0.5));
    play(1, { jump: true });
    expect(highest(play(29))).toBe(0);
    for (let i = 0; i < 6; i++) play(2, { jump: i % 2 === 1 });
    expect(sent(Jumped).map(({ inAir }) => inAir)).toEqual([false, true]);
  });

  test("a spring's throw isn't cut short, and a fall has a top speed", () => {
    const { play, world, hero, state } = level(floor, { platformer: { jumpHeight: 4, riseTime: 0.5 } });
    world.write(hero, Character2).velocity.y = 32;
    expect(highest(play(100))).toBeCloseTo(16, 6);
    expect(state().velocity.y).toBeCloseTo(-1.3 * 16, 6);
  });
});

describe('being moved', () => {
  test('a rising one-way platform catches a falling character', () => {
    const { play, built, at, feet } = level((stage) => stage.block(-2, -0.2, 2, 0, { oneWay: true }), {
      y: 6,
    });
    play(60, {}, (tick) => (tick.write(built, Transform2).y += 0.3));
    expect(feet().y).toBeCloseTo(at(built).y + 0.1, 6);
  });

  test('a press pushes it along, and crushes it against a wall without forcing it through', () => {
    const press = Body2({ type: 'kinematic', velocity: { x: 3 } });
    const { play, feet, state } = level((stage) => [
      floor(stage),
      stage.block(3, 0, 3.01, 9),
      stage.block(-9, 0, -1, 9, {}, press),
    ]);
    play(39);
    expect([feet(), state().crushed]).toEqual([near(1.5, 0), false]);
    play(25);
    expect([feet(), state().crushed]).toEqual([near(2.5, 0), true]);
  });

  test('a teleport leaves the platform and its pace behind', () => {
    const belt = Body2({ type: 'kinematic', velocity: { x: 3 } });
    const { play, hero, feet } = level((stage) => stage.block(-2, -1, 2, 0, {}, belt));
    play(5);
    play(1, {}, (tick) => teleport(tick, hero, { x: 20, y: 20 }));
    play(20);
    expect(feet().x).toBe(20);
  });

  test('so does one in the air, between two steps', () => {
    const belt = Body2({ type: 'kinematic', velocity: { x: 3 } });
    const { play, hero, feet, world } = level((stage) => stage.block(-2, -1, 2, 0, {}, belt));
    play(5);
    play(5, { jump: true });
    teleport(world, hero, { x: 20, y: 20 });
    play(20);
    expect(feet().x).toBe(20);
  });

  test('it pushes a light crate faster than a heavy one, and stands on either', () => {
    const [light, heavy] = [1, 30].map((mass) => {
      const stage = stageOf({ gravity: 10 });
      floor(stage);
      const crate = stage.put(1.5, 0.5, {}, Body2({ mass }));
      stage.hero(0, 0, { platformer: { move: 1 } });
      return stage.step(60).at(crate).x - 1.5;
    });
    expect([light > 5, heavy < 1]).toEqual([true, true]);
    const { play } = level((stage) => [floor(stage), stage.put(0, 0.5, {}, Body2)], { y: 2 });
    expect(play(30).at(-1)).toEqual({ ...near(0, 1), grounded: true });
  });

  test('a bare character falls by the gravity of the world', () => {
    const stage = stageOf({ gravity: 10 });
    const faller = stage.put(0, 0, {}, Character2({ velocity: { x: 2 } }));
    expect(stage.step(60).at(faller)).toEqual(near(2, -5));
  });
});

describe('top-down', () => {
  const walker = (stage, x, y, more) =>
    stage.put(0, 0, {}, Character2, TopDown({ move: { x, y }, startTime: 0, ...more }));

  test('a diagonal is no faster, and slides along a wall', () => {
    const stage = stageOf({ gravity: 10 });
    for (let i = 0; i < 20; i++) stage.block(2, i - 1, 3, i);
    const hero = walker(stage, 1, 1);
    expect(stage.step(60).at(hero)).toEqual(near(1.5, 6 * Math.SQRT1_2));
  });

  test.for([
    [0.25, true],
    [0.6, false],
  ])('%f out of line with a doorway that just fits, it gets in: %s', ([offset, passes]) => {
    const stage = stageOf();
    stage.block(2, offset + 0.5, 3, 9);
    stage.block(2, -9, 3, offset - 0.5);
    const hero = walker(stage, 1, 0);
    expect(stage.step(60).at(hero)).toEqual(passes ? near(6 - offset, offset) : near(1.5, 0));
  });

  test('a one-way ledge is crossed in one direction', () => {
    const stage = stageOf();
    stage.block(-5, 2, 5, 2.2, { oneWay: true });
    const hero = walker(stage, 0, 1);
    stage.step(60).world.write(hero, TopDown).move.y = -1;
    expect(stage.step(90).at(hero)).toEqual(near(0, 2.7));
  });

  test('a raft on a layer that it rides carries it', () => {
    const stage = stageOf();
    stage.put(
      0,
      0,
      { width: 3, layer: 'ghost', trigger: true },
      Body2({ type: 'kinematic', velocity: { x: 2 } }),
    );
    const hero = walker(stage, 0, 0, { rides: ['ghost'] });
    expect(stage.step(61).at(hero)).toEqual(near(2, 0));
  });
});

describe('tiles', () => {
  const tiles = (tileAt, collider, at) => ({
    content: contentOf(mapOf({ columns: 100, rows: 8 }, tileAt)),
    build: (stage) =>
      stage.world.spawn(
        Transform2({ scaleX: 1 / 16, scaleY: 1 / 16, ...at }),
        layerOf(),
        TileCollider(collider),
      ),
  });

  test('running over tile joins, chunk borders and slopes neither snags nor repeats a contact', () => {
    const hill = { 40: SLOPE, 41: BLOCK, 42: [SLOPE, FLIP_X] };
    const { content, build } = tiles((column, row) =>
      row > 3 ? BLOCK : row === 3 ? hill[column] : undefined,
    );
    const { play, feet, sent } = level(build, { content, x: 1, y: -4 });
    const path = play(600, { move: 1 });
    expect([allGrounded(path), highest(path), feet().x > 79]).toEqual([true, expect.closeTo(-3, 6), true]);
    expect([sent(ContactBegan).length, sent(ContactEnded).length]).toEqual([1, 0]);
  });

  test('a body slides across tile joins with its speed whole', () => {
    const { content, build } = tiles((_, row) => (row > 3 ? BLOCK : undefined), { friction: 0 });
    const stage = stageOf({ content, gravity: 30 });
    build(stage);
    const box = stage.put(1, -3.5, {}, Body2({ velocity: { x: 20 } }));
    expect(stage.step(240).at(box)).toEqual(near(81, -3.5));
    expect([stage.sent(ContactBegan).length, stage.sent(ContactEnded).length]).toEqual([1, 0]);
  });

  test.for([0, 2, 4, 6, 8, 10, 12, 14])(
    'the flip flags %i turn a collider as they turn its picture',
    (flags) => {
      const { content, build } = tiles((column, row) => (column + row === 0 ? [SLOPE, flags] : undefined));
      const stage = stageOf({ content });
      const layer = build(stage);
      // The right angle is at the bottom right, which a diagonal flip leaves where it is.
      const [x, y] = [flags & FLIP_X ? -1 : 1, flags & FLIP_Y ? 1 : -1];
      const corner = (sign) => ({ x: 0.5 + 0.3 * sign * x, y: -0.5 + 0.3 * sign * y });
      expect([overlapPoint2(stage.world, corner(1)), overlapPoint2(stage.world, corner(-1))]).toEqual([
        [layer],
        [],
      ]);
      expect(castRay2(stage.world, corner(-1), { x, y }).normal).toEqual(
        near(-x * Math.SQRT1_2, -y * Math.SQRT1_2),
      );
    },
  );

  test('one-way tiles are jumped through, and an edit shows at once, in a fork and no longer after a restore', () => {
    const { content, build } = tiles((_, row) => (row === 4 ? BLOCK : row === 2 ? PLANK : undefined));
    const { play, feet, built, simulation, world } = level(build, { content, x: 5.5, y: -4 });
    play(60, { jump: true });
    expect(feet().y).toBeCloseTo(-2, 6);
    const before = simulation.snapshot();
    const depth = (seen) => castRay2(seen, { x: 9.5, y: -3.5 }, { x: 0, y: -1 })?.distance;
    play(1, {}, (tick) => {
      const editor = writeTiles(tick, built);
      expect(depth(tick)).toBeCloseTo(0.5);
      editor.setTile(9, 4, null);
      expect([depth(tick), depth(tick.fork())]).toEqual([undefined, undefined]);
    });
    simulation.restore(before);
    expect(depth(world)).toBeCloseTo(0.5);
  });

  test.for([true, false])('a layer is entered once, however deep, when it is the trigger: %s', (trigger) => {
    const { content, build } = tiles(() => BLOCK, { trigger });
    const stage = stageOf({ content });
    build(stage);
    stage.put(-2, -4, { trigger: !trigger }, Body2({ velocity: { x: 25 } }));
    expect([stage.step(200).sent(ContactBegan).length, stage.sent(ContactEnded).length]).toEqual([1, 0]);
    expect(stage.step(60).sent(ContactEnded)).toHaveLength(1);
  });
});
