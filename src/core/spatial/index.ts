import type * as types from './types.ts';

// Each name is both a type and a module of functions, of which a bundle keeps only those it calls.
export * as Box3 from './box3.ts';
export type Box3 = types.Box3;
export * as Circle from './circle.ts';
export type Circle = types.Circle;
export * as Frustum from './frustum.ts';
export type Frustum = types.Frustum;
export { convexHull } from './hull.ts';
export * as Plane from './plane.ts';
export type Plane = types.Plane;
export * as Polygon from './polygon.ts';
export type Polygon = types.Polygon;
export * as Ray2 from './ray2.ts';
export type Ray2 = types.Ray2;
export * as Ray3 from './ray3.ts';
export type Ray3 = types.Ray3;
export * as Rect from './rect.ts';
export type Rect = types.Rect;
export * as Segment from './segment.ts';
export type Segment = types.Segment;
export * as Sphere from './sphere.ts';
export type Sphere = types.Sphere;
