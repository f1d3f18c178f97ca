// Geometry on the ground's plane, X and Z. Heights are carried along, and decide nothing.

import { clamp, type Vec3 } from '../../../core/math/index.ts';

type Point = Readonly<Vec3>;

/** Twice a triangle's area, and above 0 if its corners go clockwise from above. */
export function turnOf(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

export function groundDistance(a: Point, b: Point): number {
  const x = b.x - a.x;
  const z = b.z - a.z;
  return Math.sqrt(x * x + z * z);
}

/** Where a point lies beside the line from `a`, at 0, to `b`, at 1. */
export function shareAlong(a: Point, b: Point, point: Point): number {
  const x = b.x - a.x;
  const z = b.z - a.z;
  return ((point.x - a.x) * x + (point.z - a.z) * z) / (x * x + z * z || 1);
}

export function pointAlong(a: Point, b: Point, share: number, out: Vec3): Vec3 {
  const t = clamp(share, 0, 1);
  out.x = a.x + (b.x - a.x) * t;
  out.y = a.y + (b.y - a.y) * t;
  out.z = a.z + (b.z - a.z) * t;
  return out;
}

const onEdge: Vec3 = { x: 0, y: 0, z: 0 };

export function edgeDistance(a: Point, b: Point, point: Point): number {
  return groundDistance(pointAlong(a, b, shareAlong(a, b, point), onEdge), point);
}

/** The height of a triangle above or below a point, or NaN beside it. */
export function heightOn(a: Point, b: Point, c: Point, point: Point): number {
  const area = turnOf(a, b, c);
  const u = turnOf(c, a, point) / area;
  const v = turnOf(a, b, point) / area;
  return u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9 ? a.y + u * (b.y - a.y) + v * (c.y - a.y) : NaN;
}
