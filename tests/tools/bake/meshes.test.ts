import { describe, expect, it } from 'vitest';
import { Random, Vec3 } from '../../../src/core/math/index.ts';
import { codeOf } from '../../support/errors.ts';
import { baked, box, floor, meshOf, point, ROOMS } from '../../sim/navigation/course.ts';

const rooms = meshOf(baked(ROOMS));
const along = (a, b, count) => Array.from({ length: count + 1 }, (_, i) => Vec3.lerp(a, b, i / count));

/** The shortest path between two points by every straight line between the mesh's corners that meets no wall. */
function shortestIn({ vertices, polygons }, mesh) {
  const edges = polygons.flatMap(({ corners }) =>
    corners.map((from, i) => [from, corners[(i + 1) % corners.length]]),
  );
  const keys = new Set(edges.map(String));
  const pointOf = (vertex) => Vec3.create(...vertices[vertex]);
  const walls = edges.filter(([a, b]) => !keys.has(String([b, a]))).map((edge) => edge.map(pointOf));
  const side = (a, b, c) => (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
  const crosses = (a, b, [c, d]) =>
    side(a, b, c) * side(a, b, d) < -1e-9 && side(c, d, a) * side(c, d, b) < -1e-9;
  const gap = (a, b) =>
    !walls.some((wall) => crosses(a, b, wall)) && along(a, b, 4).every((on) => mesh.nearest(on, 1e-6))
      ? Vec3.distance(a, b)
      : Infinity;
  const corners = walls.map(([from]) => from);
  const gaps = corners.map((a) => corners.map((b) => gap(a, b)));
  for (const via of gaps.keys())
    for (const row of gaps) row.forEach((known, to) => (row[to] = Math.min(known, row[via] + gaps[via][to])));
  return (from, to) => {
    const [first, last] = [from, to].map((end) => corners.map((corner) => gap(end, corner)));
    return Math.min(
      gap(from, to),
      ...gaps.map((row, a) => first[a] + Math.min(...row.map((between, b) => between + last[b]))),
    );
  };
}

describe('paths', () => {
  it('stay on the mesh, and are the shortest as a rule, and never a tenth longer', () => {
    const random = new Random(3);
    const crates = Array.from({ length: 7 }, () =>
      box(random.range(-8, 8), random.range(-8, 8), random.range(0.5, 4), random.range(0.5, 4)),
    );
    const data = baked([floor(20), ...crates]);
    const mesh = meshOf(data);
    const shortest = shortestIn(data, mesh);
    const home = mesh.nearest(point(-9, -9));
    const ratios = Array.from({ length: 60 }, () => {
      const [from, to] = [mesh.randomPoint(random, home), mesh.randomPoint(random, home)];
      const { points, length, complete } = mesh.findPath(from, to);
      expect([complete, Vec3.equals(points[0], from, 1e-9), Vec3.equals(points.at(-1), to, 1e-9)]).toEqual([
        true,
        true,
        true,
      ]);
      expect(
        points
          .slice(1)
          .flatMap((end, i) => along(points[i], end, 20))
          .filter((on) => !mesh.nearest(on, 1e-6)),
      ).toEqual([]);
      return length / shortest(from, to);
    }).sort((a, b) => a - b);
    expect(ratios[0]).toBeGreaterThan(1 - 1e-6);
    expect(ratios[48]).toBeLessThan(1 + 1e-6);
    expect(ratios.at(-1)).toBeLessThan(1.1);
  });

  it('get as near as they can to what is out of reach, and say so', () => {
    const onPillar = point(-5, 0, 2);
    for (const to of [onPillar, point(30, 0)]) {
      expect(rooms.findPath(point(-8, 0), to).complete).toBe(false);
      expect(rooms.canReach(point(-8, 0), to)).toBe(false);
    }
    expect(Vec3.distance(rooms.findPath(point(8, 0), onPillar).points.at(-1), point(-5, 0))).toBeLessThan(
      1.7,
    );
    expect(rooms.canReach(point(-8, 0), point(0.2, -2))).toBe(true);
  });

  it('go round dear ground if that is cheaper, and across it if not', () => {
    const lengthPast = (cost) =>
      meshOf(baked([floor(12), box(0, 0, 4, 6, { top: 0.02, cost })])).findPath(point(-4, 0), point(4, 0))
        .length;
    expect(lengthPast(1.1)).toBeCloseTo(8, 1);
    expect(lengthPast(5)).toBeGreaterThan(11);
  });
});

describe('points', () => {
  it('are taken to the nearest that a search of every triangle finds', () => {
    const { positions } = rooms.geometry();
    const corners = Array.from({ length: positions.length / 3 }, (_, i) =>
      Vec3.create(...positions.slice(3 * i, 3 * i + 3)),
    );
    const samples = corners.flatMap((from, i) => along(from, corners[i % 3 === 2 ? i - 2 : i + 1], 40));
    const random = new Random(1);
    for (let i = 0; i < 60; i++) {
      const from = point(random.range(-20, 20), random.range(-12, 12), random.range(-1, 3));
      const found = rooms.nearest(from);
      expect(Vec3.distance(found, from)).toBeLessThanOrEqual(
        Math.min(...samples.map((on) => Vec3.distance(on, from))) + 1e-9,
      );
      expect(rooms.nearest(found, 1e-6)).not.toBeUndefined();
    }
    expect(rooms.nearest(point(30, 0), 5)).toBeUndefined();
    expect(codeOf(() => rooms.nearest({ x: 1, y: 2 }))).toBe('point-invalid');
  });

  it('slide along a wall, however far they are moved at once', () => {
    const end = rooms.slide(point(-2, -4), { x: 50, z: 2 });
    expect([end.x, end.y, end.z]).toEqual([expect.closeTo(-0.7, 0.6), 0, expect.closeTo(-2, 0)]);
  });

  it('are drawn evenly at random', () => {
    const random = new Random(2);
    const mesh = meshOf(baked([floor(12), box(3, 3, 6, 6, { cost: Infinity })]));
    const points = Array.from({ length: 3000 }, () => mesh.randomPoint(random));
    expect(points.filter(({ x, z }) => x < 0 && z < 0).length / 3000).toBeCloseTo(0.35, 1);
  });
});

describe('a bake', () => {
  const reaches = (solids, to, settings) =>
    meshOf(baked([floor(12, 4), ...solids], settings)).canReach(point(-5, 0), to);

  it('lies on the floor exactly, clear of the walls and with no room inside a pillar', () => {
    expect(rooms.nearest(point(-8, 3, 1))).toEqual(point(-8, 3));
    for (const [x, z] of [
      [-0.2, -2],
      [-4, 0],
      [-5, 1],
      [10.15, 0],
    ])
      expect(rooms.nearest(point(x, z), 0.3)).toBeUndefined();
    expect(meshOf(baked([floor(8), box(0, 0, 5, 5, { top: 4 })])).nearest(point(0, 0), 2)).toBeUndefined();
  });

  it("goes by the agent's step, slope, height and radius", () => {
    const step = [box(4, 0, 4, 4, { top: 0.5 })];
    expect([0.3, 0.55].map((stepHeight) => reaches(step, point(4, 0, 0.5), { stepHeight }))).toEqual([
      false,
      true,
    ]);
    const ramp = [box(0, 0, 8, 4, { top: 0.1, height: 0.1, tilt: 0.6 })];
    const up = point(2.5, 0, 2.5 * Math.tan(0.6));
    expect([0.5, 0.7].map((maxSlope) => reaches(ramp, up, { maxSlope, height: 1, stepHeight: 0 }))).toEqual([
      false,
      true,
    ]);
    const beam = [box(0, 0, 1, 4, { top: 2, height: 0.5 })];
    expect([1.8, 1.3].map((height) => reaches(beam, point(5, 0), { height }))).toEqual([false, true]);
    const door = [box(0, 1.5, 0.4, 1.2), box(0, -1.5, 0.4, 1.2)];
    expect([1, 0.4].map((radius) => reaches(door, point(4, 0), { radius }))).toEqual([false, true]);
  });

  it('keeps off an obstacle, however low', () => {
    expect([1, Infinity].map((cost) => reaches([box(0, 0, 1, 4, { top: 0.05, cost })], point(5, 0)))).toEqual(
      [true, false],
    );
  });

  it('keeps floors apart, and joins them by a ramp whose height it follows', () => {
    const tilt = Math.atan2(3, 6);
    const ramp = box(-3, -3, Math.hypot(3, 6), 2, { top: 1.5, height: 0.02, tilt });
    const mesh = meshOf(baked([floor(16, 10), ramp, box(3, 0, 6, 8, { top: 3, height: 0.2 })]));
    const { points, complete } = mesh.findPath(point(3, 2), point(3, 2, 3));
    expect([complete, points[0].y, points.at(-1).y]).toEqual([true, 0, 3]);
    expect(Math.min(...points.map(({ x }) => x))).toBeLessThan(-5);
    for (const x of [-4.5, -3, -1.5])
      expect(mesh.slide(point(-7, -3), { x: x + 7, z: 0 }).y).toBeCloseTo(3 + x / 2, 0.8);
  });
});
