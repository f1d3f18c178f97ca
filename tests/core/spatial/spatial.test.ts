import { describe, expect, test } from 'vitest';
import { Mat2d, Mat4, PI, Quat, Random, Vec2, Vec3 } from '../../../src/core/math/index.ts';
import {
  Box3,
  Circle,
  Frustum,
  Plane,
  Polygon,
  Ray2,
  Ray3,
  Rect,
  Segment,
  Sphere,
} from '../../../src/core/spatial/index.ts';

const v2 = Vec2.create;
const v3 = Vec3.create;
const near = (shape) =>
  Object.fromEntries(Object.entries(shape).map(([key, value]) => [key, expect.closeTo(value, 9)]));
const segment = (x1, y1, x2, y2) => Segment.create(v2(x1, y1), v2(x2, y2));
const cornersOf = ({ x, y, width, height }) => [
  v2(x, y),
  v2(x + width, y),
  v2(x + width, y + height),
  v2(x, y + height),
];

describe('2D shapes', () => {
  const rect = Rect.create(0, 0, 4, 2);
  const letterL = [v2(0, 0), v2(4, 0), v2(4, 2), v2(2, 2), v2(2, 4), v2(0, 4)];

  test('shapes that touch overlap', () => {
    expect([4, 4.01].map((x) => Rect.overlaps(rect, Rect.create(x, 0, 1, 1)))).toEqual([true, false]);
    expect([5, 4.99].map((radius) => Rect.overlapsCircle(rect, Circle.create(7, 6, radius)))).toEqual([
      true,
      false,
    ]);
    expect(
      [3, 2.99].map((radius) => Circle.overlaps(Circle.create(0, 0, 2), Circle.create(3, 4, radius))),
    ).toEqual([true, false]);
  });

  test('rectangles combine, grow and transform', () => {
    const other = Rect.fromCorners(v2(5, 1), v2(3, 6));
    expect(Rect.union(rect, other)).toEqual(Rect.create(0, 0, 5, 6));
    expect(Rect.intersection(rect, other)).toEqual(Rect.create(3, 1, 1, 1));
    expect(Rect.intersection(rect, Rect.fromCenter(v2(9, 9), 1, 1))).toBeUndefined();
    expect(Rect.grow(rect, -1.5)).toEqual(Rect.create(1.5, 1, 1, 0));
    expect([Rect.containsRect(rect, Rect.grow(rect, -0.5)), Rect.containsRect(rect, other)]).toEqual([
      true,
      false,
    ]);
    const m = Mat2d.compose(v2(1, 2), 2, v2(-2, 3));
    expect(Rect.transform(other, m)).toEqual(
      near(Rect.fromPoints(cornersOf(other).map((corner) => Mat2d.transformPoint(m, corner)))),
    );
  });

  test('the closest point of a solid shape to a point inside is that point', () => {
    expect([v2(1, 1), v2(6, 8)].map((point) => Circle.closestPoint(Circle.create(0, 0, 5), point))).toEqual([
      v2(1, 1),
      v2(3, 4),
    ]);
    expect([v2(1, 1), v2(3, 2.5)].map((point) => Polygon.closestPoint(letterL, point))).toEqual([
      v2(1, 1),
      v2(3, 2),
    ]);
  });

  test('segments meet when they cross, touch or lie along each other', () => {
    const base = segment(0, 0, 4, 0);
    const others = [
      segment(1, -1, 1, 3),
      segment(4, -1, 4, 1),
      segment(6, 0, 2, 0),
      segment(3, 0, 3, 0),
      segment(5, 0, 6, 0),
      segment(0, 1, 4, 1),
    ];
    expect(others.map((other) => Segment.intersection(base, other)?.x)).toEqual([
      1,
      4,
      2,
      3,
      undefined,
      undefined,
    ]);
    expect(others.map((other) => Segment.overlaps(base, other))).toEqual([
      true,
      true,
      true,
      true,
      false,
      false,
    ]);
  });

  test.each([[letterL], [letterL.toReversed()]])(
    'a concave polygon leaves out its notch, in either winding',
    (polygon) => {
      expect(
        [v2(1, 2), v2(3, 2), v2(0, 4), v2(3, 3), v2(-1, 2), v2(-1, 4)].map((point) =>
          Polygon.contains(polygon, point),
        ),
      ).toEqual([true, true, true, false, false, false]);
      expect([Polygon.area(polygon), Polygon.centroid(polygon)]).toEqual([12, near(v2(5 / 3, 5 / 3))]);
      expect(
        [polygon, polygon.flatMap((corner) => [corner, corner]), cornersOf(rect)].map(Polygon.isConvex),
      ).toEqual([false, false, true]);
      expect(Ray2.castPolygon(Ray2.create(v2(9, 3), v2(-1, 0)), polygon)).toBe(7);
    },
  );

  test('a rectangle and the polygon of its corners agree, on a grid full of ties', () => {
    const random = new Random(1);
    const point = () => v2(random.integer(0, 6), random.integer(0, 6));
    for (let i = 0; i < 1500; i++) {
      const [a, b] = [Rect.fromCorners(point(), point()), Rect.fromCorners(point(), point())];
      const [polygon, line, circle] = [
        cornersOf(a),
        Segment.create(point(), point()),
        Circle.fromCenter(point(), 1.5),
      ];
      expect([
        Polygon.contains(polygon, circle),
        Polygon.overlaps(polygon, cornersOf(b)),
        Polygon.overlapsRect(polygon, b),
        Polygon.overlapsCircle(polygon, circle),
        Polygon.overlapsSegment(polygon, line),
      ]).toEqual([
        Rect.contains(a, circle),
        Rect.overlaps(a, b),
        Rect.overlaps(a, b),
        Rect.overlapsCircle(a, circle),
        Segment.overlapsRect(line, a),
      ]);
      const ray = Ray2.create(
        point(),
        i % 2 ? random.direction2() : random.pick([v2(1, 0), v2(0, -1), v2()]),
      );
      expect(Ray2.castPolygon(ray, polygon)).toBeCloseTo(Ray2.castRect(ray, a), 9);
    }
  });

  test('a cast gives the distance and a normal that faces the ray', () => {
    const ray = Ray2.create(v2(-10, 3), v2(2, 0));
    const normal = v2();
    expect([Ray2.castCircle(ray, Circle.create(0, 0, 5), normal), normal]).toEqual([6, near(v2(-0.8, 0.6))]);
    expect([Ray2.castRect(ray, Rect.create(0, 0, 4, 4), normal), normal]).toEqual([10, v2(-1, 0)]);
    expect([Ray2.castSegment(ray, segment(1, 9, 1, 0), normal), normal]).toEqual([11, near(v2(-1, 0))]);
    expect([Ray2.castCircle(ray, Circle.create(0, 0, 50), normal), normal]).toEqual([0, v2()]);
    expect(Ray2.castCircle(ray, Circle.create(-20, 3, 1))).toBe(Infinity);
  });
});

describe('3D shapes', () => {
  const box = Box3.create(v3(-1, -2, -3), v3(1, 2, 3));

  test('an empty box meets nothing, and adds nothing to a union', () => {
    const empty = Box3.create();
    const ray = Ray3.create(v3(), v3(1, 1, -1));
    expect([
      Box3.overlaps(empty, box),
      Box3.overlapsSphere(empty, Sphere.create(0, 0, 0, 9)),
      Ray3.castBox(ray, empty),
    ]).toEqual([false, false, Infinity]);
    expect([Box3.union(empty, box), Box3.transform(empty, Mat4.create()), Box3.size(empty)]).toEqual([
      box,
      empty,
      v3(),
    ]);
  });

  test('boxes and spheres overlap when they touch', () => {
    expect([7, 6.99].map((radius) => Box3.overlapsSphere(box, Sphere.create(3, 5, 9, radius)))).toEqual([
      true,
      false,
    ]);
    expect([4, 4.01].map((z) => Box3.overlaps(box, Box3.fromCenter(v3(0, 0, z), v3(2, 2, 2))))).toEqual([
      true,
      false,
    ]);
    expect(
      [3, 3.01].map((z) => Sphere.overlaps(Sphere.create(0, 0, 0, 1), Sphere.create(0, 0, z, 2))),
    ).toEqual([true, false]);
  });

  test('a transformed box is the bounds of its transformed corners', () => {
    const m = Mat4.compose(v3(1, 2, 3), Quat.fromEuler(1, 2, 3), v3(-1, 2, 3));
    const corners = Array.from({ length: 8 }, (_, i) =>
      Mat4.transformPoint(m, v3(i & 1 ? 1 : -1, i & 2 ? 2 : -2, i & 4 ? 3 : -3)),
    );
    const { min, max } = Box3.fromPoints(corners);
    expect(Box3.transform(box, m)).toEqual({ min: near(min), max: near(max) });
  });

  test('a cast gives the distance and a normal that faces the ray', () => {
    const ray = Ray3.create(v3(1, 0.5, 10), v3(0, 0, -1));
    const normal = v3();
    const triangle = [v3(0, 0, 1), v3(0, 2, 1), v3(4, 0, 1)];
    const plane = Plane.fromPoints(...triangle);
    expect([Plane.signedDistance(plane, v3()), Plane.closestPoint(plane, v3(5, 5, 5))]).toEqual([
      1,
      v3(5, 5, 1),
    ]);
    expect([Ray3.castBox(ray, box, normal), normal]).toEqual([7, v3(0, 0, 1)]);
    expect([Ray3.castSphere(ray, Sphere.create(4, 0.5, 0, 5), normal), normal]).toEqual([
      6,
      near(v3(-0.6, 0, 0.8)),
    ]);
    expect([Ray3.castPlane(ray, plane, normal), normal]).toEqual([9, near(v3(0, 0, 1))]);
    expect([Ray3.castTriangle(ray, ...triangle, normal), normal]).toEqual([9, near(v3(0, 0, 1))]);
    for (const origin of [v3(3, 1, 10), v3(-0.1, 1, 10), v3(1, -0.1, 10), v3(1, 0.5, 0)]) {
      expect(Ray3.castTriangle({ ...ray, origin }, ...triangle)).toBe(Infinity);
    }
    expect(Ray3.castPlane(ray, Plane.create())).toBe(Infinity);
  });

  test.each([
    [Mat4.perspective(PI / 2, 1.5, 1, 8)],
    [Mat4.perspective(PI / 2, 1, 1, Infinity)],
    [Mat4.orthographic(-3, 5, -2, 4, 1, 8)],
  ])('a frustum holds exactly what its matrix puts on screen', (projection) => {
    const clip = Mat4.multiply(projection, Mat4.lookAt(v3(1, 2, 3), v3(), v3(0, 1, 0)));
    const frustum = Frustum.fromMatrix(clip);
    const random = new Random(2);
    for (let i = 0; i < 1000; i++) {
      const point = random.inSphere(10);
      const { x, y, z } = Mat4.transformPoint(clip, point);
      const visible = Math.abs(x) <= 1 && Math.abs(y) <= 1 && z >= 0 && z <= 1;
      expect([Frustum.contains(frustum, point), Frustum.overlapsBox(frustum, Box3.create(point))]).toEqual([
        visible,
        visible,
      ]);
      if (!visible) continue;
      const beside = Vec3.add(point, random.inSphere(3));
      expect(Frustum.overlapsSphere(frustum, Sphere.fromCenter(beside, 3))).toBe(true);
      expect(Frustum.overlapsBox(frustum, Box3.fromPoints([point, beside]))).toBe(true);
    }
    expect(Frustum.overlapsSphere(frustum, Sphere.create(3, 6, 9, 1))).toBe(false);
  });
});
