// Shapes are plain data, and include their boundaries: two that touch overlap.
import type { Vec2, Vec3 } from '../math/index.ts';

/** An upright rectangle. (x, y) is the corner with the lowest coordinates, and sizes are not negative. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A disc round (x, y). */
export interface Circle {
  x: number;
  y: number;
  radius: number;
}

/** The straight line between two points, with both ends. */
export interface Segment {
  from: Vec2;
  to: Vec2;
}

/** The corners of a convex or concave outline that doesn't cross itself, in either winding. */
export type Polygon = readonly Readonly<Vec2>[];

/** A half-line in the plane. `direction` must have length 1, as `Ray2.create` makes it. */
export interface Ray2 {
  origin: Vec2;
  direction: Vec2;
}

/** A half-line in space. `direction` must have length 1, as `Ray3.create` makes it. */
export interface Ray3 {
  origin: Vec3;
  direction: Vec3;
}

/** A box along the axes, which is empty where `min` exceeds `max`. */
export interface Box3 {
  min: Vec3;
  max: Vec3;
}

/** A ball round (x, y, z). */
export interface Sphere {
  x: number;
  y: number;
  z: number;
  radius: number;
}

/** The points p with normal · p = offset. `normal` has length 1, and points to the front. */
export interface Plane {
  normal: Vec3;
  offset: number;
}

/** Left, right, bottom, top, near and far, all facing inward. */
export type Frustum = readonly [Plane, Plane, Plane, Plane, Plane, Plane];
