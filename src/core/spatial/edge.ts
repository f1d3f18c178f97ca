// Segments given by their two ends, so that a polygon's edges need no objects of their own.
import { clamp, Vec2 } from '../math/index.ts';

type Point = Readonly<Vec2>;

/** Twice the signed area of the triangle: positive if `point` is left of the line. */
export function sideOf(from: Point, to: Point, point: Point): number {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

export function isOnEdge(from: Point, to: Point, point: Point): boolean {
  const between = (point.x - from.x) * (point.x - to.x) <= 0 && (point.y - from.y) * (point.y - to.y) <= 0;
  return between && sideOf(from, to, point) === 0;
}

/** Whether each passes from one side of the other to the other side. Touching doesn't count. */
export function edgesCross(a: Point, b: Point, c: Point, d: Point): boolean {
  return sideOf(a, b, c) * sideOf(a, b, d) < 0 && sideOf(c, d, a) * sideOf(c, d, b) < 0;
}

export function edgesMeet(a: Point, b: Point, c: Point, d: Point): boolean {
  return (
    edgesCross(a, b, c, d) || isOnEdge(a, b, c) || isOnEdge(a, b, d) || isOnEdge(c, d, a) || isOnEdge(c, d, b)
  );
}

export function closestOnEdge(from: Point, to: Point, point: Point, out: Vec2): Vec2 {
  const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  return Vec2.lerp(from, to, clamp(along / (Vec2.distanceSquared(from, to) || 1), 0, 1), out);
}
