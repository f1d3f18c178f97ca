import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Body2,
  castRay2,
  castRayAll2,
  castShape2,
  childOf,
  Collider2,
  manifold2,
  Mat2d,
  moveAndSlide2,
  moveAndStop2,
  overlapPoint2,
  overlapShape2,
  Polygon,
  Random,
  Segment,
  touching2,
  Transform2,
  Vec2,
  write,
} from 'tickwright';
import { outlineOf } from '../../../src/sim/collision/index.ts';
import { BoxTree } from '../../../src/sim/collision/space/box-tree.ts';
import { Ids } from '../../../src/sim/collision/space/lists.ts';
import { Probe } from '../../../src/sim/collision/space/probe.ts';
import { codeOf } from '../../support/errors.ts';
import { near, pointsOf, SHAPES, stageOf } from './stage.ts';

const [RIGHT, DOWN] = [
  { x: 1, y: 0 },
  { x: 0, y: -1 },
];
const ORIGIN = { x: 0, y: 0 };

test('the broad phase finds what brute force does, as boxes come, move and go', () => {
  const meet = (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
  const listed = (fill) => {
    const ids = new Ids();
    fill(ids);
    return [...ids.items.subarray(0, ids.count)];
  };
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(3, 40, 200), (seed, most) => {
      const random = new Random(seed);
      const whole = (limit) => Math.floor(random.next() * limit);
      const boxOf = () => {
        const [x, y, size] = [whole(60), whole(60), random.pick([1, 4, 4, 4, 70])];
        return [x, y, x + whole(size), y + whole(size)];
      };
      const [trees, known] = [
        [new BoxTree(), new BoxTree()],
        [new Map(), new Map()],
      ];
      for (let round = 0; round < 8; round++) {
        const leaving = random.pick([0.1, 0.1, 0.9]);
        for (let changes = random.pick([1, 5, 3 * most]); changes > 0; changes--) {
          const id = whole(most);
          const [tree, boxes] = [trees[id % 2], known[id % 2]];
          if (random.chance(leaving)) {
            tree.delete(id);
            boxes.delete(id);
            continue;
          }
          tree.reserve(id);
          tree.boxes.set(boxes.set(id, boxOf()).get(id), id * 4);
          tree.moved(id);
        }
        const region = boxOf();
        const found = listed((ids) => trees[0].search(new Probe().around(...region), ids));
        expect(found.sort()).toEqual(
          [...known[0].keys()].filter((id) => meet(known[0].get(id), region)).sort(),
        );
        for (const other of [0, 1]) {
          const flat = listed((ids) => trees[0].pairs(trees[other], ids));
          const pairs = flat.flatMap((id, i) => (i % 2 ? [] : String([id, flat[i + 1]].sort())));
          const brute = [...known[0]].flatMap(([a, box]) =>
            [...known[other]].flatMap(([b, second]) =>
              (other || a < b) && meet(box, second) ? String([a, b].sort()) : [],
            ),
          );
          expect(pairs.sort().join(' ')).toBe(brute.sort().join(' '));
        }
      }
    }),
    { seed: 7, numRuns: 25 },
  );
});

/** Between two outlines, by the engine's plain geometry. Where their cores cross it is only known to be negative. */
function distanceOf(a, b) {
  const edges = ({ points }) => points.map((from, i) => ({ from, to: points[(i + 1) % points.length] }));
  const least = (one, other) =>
    Math.min(
      ...edges(one).flatMap((edge) =>
        other.points.map((point) => Vec2.distance(Segment.closestPoint(edge, point), point)),
      ),
    );
  return Polygon.overlaps(a.points, b.points) ? -1 : Math.min(least(a, b), least(b, a)) - a.radius - b.radius;
}

test('overlaps, casts and manifolds of any two shapes agree with plain geometry', () => {
  const random = new Random(4);
  const { world, put } = stageOf();
  const shapeOf = () => ({
    ...random.pick(Object.values(SHAPES)),
    rotation: random.pick([0, random.range(0, 7)]),
  });
  const outline = (shape, { x, y }) =>
    outlineOf(Collider2.schema.accept(shape, Collider2.layout.root.intake), Mat2d.create(1, 0, 0, 1, x, y));
  let hits = 0;
  for (let i = 0; i < 400; i++) {
    const [fixed, moving] = [shapeOf(), shapeOf()];
    const from = { x: random.range(-1.5, 1.5), y: random.range(-1.5, 1.5) };
    const target = put(0, 0, fixed);
    const gap = (at) => distanceOf(outline(fixed, ORIGIN), outline(moving, at));
    expect(overlapShape2(world, moving, from).length).toBe(Number(gap(from) < 0));
    if (gap(from) < 0) {
      const other = put(from.x, from.y, moving);
      const { normal, depth } = manifold2(world, target, other);
      expect(gap(Vec2.addScaled(from, normal, depth + 1e-7))).toBeCloseTo(0, 6);
      world.despawn(other);
    } else {
      const toward = Vec2.direction(from, Vec2.scale(random.direction2(), 0.9));
      const hit = castShape2(world, moving, from, toward);
      const reach = hit?.distance ?? 4;
      for (let k = 0; k < 12; k++)
        expect(gap(Vec2.addScaled(from, toward, (reach * k) / 12))).toBeGreaterThan(0);
      if (hit) {
        hits++;
        expect(gap(Vec2.addScaled(from, toward, reach - 1e-7))).toBeCloseTo(0, 4);
        expect(
          distanceOf(outline(fixed, ORIGIN), {
            points: [Vec2.addScaled(hit.point, hit.normal, 0.01)],
            radius: 0,
          }),
        ).toBeCloseTo(0.01, 3);
      }
    }
    world.despawn(target);
  }
  expect(hits).toBeGreaterThan(100);
});

describe('rays', () => {
  test('give the point, normal and distance, and 0 from inside', () => {
    const { world, put } = stageOf();
    const ball = put(5, 0, { shape: 'circle', radius: 1 });
    expect(castRay2(world, { x: 0, y: 0.6 }, { x: 9, y: 0 })).toEqual({
      entity: ball,
      body: ball,
      point: near(4.2, 0.6),
      normal: near(-0.8, 0.6),
      distance: expect.closeTo(4.2, 8),
    });
    expect(castRay2(world, ORIGIN, RIGHT, { distance: 3.9 })).toBeUndefined();
    expect(castRay2(world, { x: 5, y: 0 }, DOWN)).toMatchObject({ entity: ball, distance: 0 });
    expect(castRay2(world, { x: 6, y: 0 }, RIGHT)).toBeUndefined();
  });

  test('leak through no joint of a chain, from either side', () => {
    const { world, put } = stageOf();
    const points = Array.from({ length: 40 }, (_, i) => Vec2.fromAngle((i * Math.PI) / 20, 3 + (i % 2)));
    put(0, 0, { shape: 'chain', points, closed: true });
    for (const point of points) {
      expect(castRay2(world, ORIGIN, point).point).toEqual(near(point.x, point.y));
      expect(castRay2(world, Vec2.scale(point, 2), Vec2.negate(point)).point).toEqual(near(point.x, point.y));
    }
  });

  test('are filtered by layer, tag, body, trigger and a test, which may cast too', () => {
    const { world, put } = stageOf();
    const body = world.spawn(Transform2, Body2);
    const [tagged, zone, own, wall] = [
      put(6, 0, { tags: ['red'] }),
      put(4, 0, { trigger: true }),
      put(2, 0, {}, childOf(body)),
      put(8, 0, { layer: 'wall' }),
    ];
    const met = (filter) => castRayAll2(world, ORIGIN, RIGHT, filter).map(({ entity }) => entity);
    expect(met()).toEqual([own, tagged, wall]);
    expect(met({ triggers: true, ignore: body, mask: '!wall' })).toEqual([zone, tagged]);
    expect([met({ tag: 'red' }), met({ mask: ['wall'] })]).toEqual([[tagged], [wall]]);
    expect(met({ where: (entity) => entity !== castRay2(world, { x: 6, y: 3 }, DOWN).entity })).toEqual([
      own,
      wall,
    ]);
  });

  test('refuse what makes no sense', () => {
    const { world } = stageOf();
    expect(codeOf(() => castRay2(world, { x: NaN, y: 0 }, RIGHT))).toBe('query-invalid');
    expect(codeOf(() => castRay2(world, ORIGIN, ORIGIN))).toBe('query-invalid');
    expect(codeOf(() => castRay2(world, ORIGIN, RIGHT, { distance: -1 }))).toBe('query-invalid');
    expect(codeOf(() => castRay2(world, ORIGIN, RIGHT, { mask: 'wal' }))).toBe('layer-unknown');
    expect(codeOf(() => overlapShape2(world, { width: 0 }, ORIGIN))).toBe('query-invalid');
  });
});

describe('queries', () => {
  test('see each change at once, even through an accessor or a loop that is still open', () => {
    const stage = stageOf();
    stage.step(1, (tick) => {
      const distance = () => castRay2(tick, ORIGIN, RIGHT)?.distance;
      const box = tick.spawn(Transform2({ x: 3 }), Collider2);
      const [at, collider] = [tick.write(box, Transform2), tick.write(box, Collider2)];
      const { mask, tags } = collider;
      expect(distance()).toBe(2.5);
      at.x = 4;
      expect(distance()).toBe(3.5);
      collider.width = 3;
      expect(distance()).toBe(2.5);
      tags.push(mask[0]);
      expect(overlapPoint2(tick, at, { tag: '*' })).toEqual([box]);
      tick.spawn(Transform2({ x: 9 }), Collider2);
      tick.each([write(Transform2)], (each) => {
        const before = distance();
        each.y = 5;
        expect(distance()).not.toBe(before);
      });
      at.y = 0;
    });
    expect(castRay2(stage.world, ORIGIN, RIGHT).distance).toBe(2.5);
  });

  test('leave the world as it was', () => {
    const { world, put } = stageOf();
    const box = put(3, 0, {}, Body2);
    const [hash, changes] = [world.hash(), world.track(Transform2)];
    changes.clear();
    expect([castRay2(world, ORIGIN, RIGHT).entity, touching2(world, box)]).toEqual([box, []]);
    expect([world.hash(), changes.any]).toEqual([hash, false]);
  });

  test.for(['box', 'circle', 'capsule', 'chain'])(
    'each %s matches its own instance under a scaled, turned or mirrored parent',
    (shape) => {
      const { world, put } = stageOf();
      const points = pointsOf([
        [-0.5, -0.5],
        [0.5, -0.5],
        [0.5, 0.5],
        [-0.5, 0.5],
      ]);
      const collider = {
        shape,
        points,
        closed: true,
        height: shape === 'capsule' ? 1.001 : 1,
        offset: { x: 1 },
      };
      const parents = [
        { scaleX: 2, scaleY: 2 },
        { scaleX: -3, scaleY: 0.5 },
        { rotation: Math.PI / 2, scaleY: 4 },
      ].map((pose, i) => world.spawn(Transform2({ ...pose, y: 10 * i })));
      for (const parent of parents) put(1, 0, collider, childOf(parent));
      const left = (y) => castRay2(world, { x: -20, y }, RIGHT).point.x;
      expect([left(0), left(10), left(22)]).toEqual([3, -7.5, -2].map((x) => expect.closeTo(x, 2)));
      world.write(parents[0], Transform2).scaleX = 4;
      expect(left(0)).toBeCloseTo(6, 6);
      world.add(parents[0], childOf(world.spawn(Transform2({ x: 1 }))));
      expect(left(0)).toBeCloseTo(7, 6);
    },
  );

  test('a manifold has both ends of a shared face, or one point', () => {
    const { world, put, block } = stageOf();
    const ground = block(-1, -1, 1, 0);
    const { normal, depth, points } = manifold2(world, put(0.75, 0.4, {}), ground);
    expect([normal, depth, points]).toEqual([DOWN, expect.closeTo(0.1), [near(0.25, -0.05), near(1, -0.05)]]);
    expect(manifold2(world, ground, put(-1.5, -0.5, { shape: 'circle' })).points).toEqual([near(-1, -0.5)]);
    expect(manifold2(world, ground, put(1.5, 0.5, {}))).toBeUndefined();
  });
});

test('moving by hand slides or stops, and tells observers', () => {
  const { world, put, block, at } = stageOf();
  const [ground, wall] = [block(-9, -1, 9, 0), block(4, 0, 4.01, 9)];
  const [slider, stopper] = [put(0, 1.5, {}), put(-5, 1.5, {})];
  const changes = world.track(Transform2);
  changes.clear();
  expect(moveAndSlide2(world, slider, { x: 100, y: -100 }).map(({ entity }) => entity)).toEqual([
    ground,
    wall,
  ]);
  expect(moveAndStop2(world, stopper, { x: 2, y: -2 })).toMatchObject({
    entity: ground,
    point: near(-4, 0),
    normal: { x: 0, y: 1 },
  });
  expect([at(slider), at(stopper), changes.written.runs().size]).toEqual([near(3.5, 0.5), near(-4, 0.5), 2]);
  expect(touching2(world, slider)).toEqual([ground, wall]);
});

test('a cast finds the same hit with a filter of its own as without, ties included', () => {
  const random = new Random(7);
  const stage = stageOf();
  const whole = (most) => Math.round(random.range(-most, most));
  for (let i = 0; i < 150; i++)
    stage.put(whole(15), whole(15), { shape: i % 3 ? 'box' : 'circle' }, ...(i % 4 ? [] : [Body2]));
  stage.step(1, (tick) => {
    for (let i = 0; i < 200; i++) {
      const way = [
        { x: whole(40) / 2, y: whole(40) / 2 },
        { x: whole(2) || 1, y: whole(1) },
      ];
      const where = () => true;
      expect(castRay2(tick, ...way)).toEqual(castRay2(tick, ...way, { where }));
      expect(castShape2(tick, {}, ...way)).toEqual(castShape2(tick, {}, ...way, { where }));
    }
  });
});
