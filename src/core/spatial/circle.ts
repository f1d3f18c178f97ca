import { Vec2 } from '../math/index.ts';
import type { Circle } from './types.ts';

export function create(x = 0, y = 0, radius = 0): Circle {
  return { x, y, radius };
}

export function fromCenter(middle: Readonly<Vec2>, radius: number, out: Circle = create()): Circle {
  Vec2.copy(middle, out);
  out.radius = radius;
  return out;
}

export function contains(circle: Readonly<Circle>, point: Readonly<Vec2>): boolean {
  return Vec2.distanceSquared(circle, point) <= circle.radius * circle.radius;
}

export function overlaps(a: Readonly<Circle>, b: Readonly<Circle>): boolean {
  const reach = a.radius + b.radius;
  return Vec2.distanceSquared(a, b) <= reach * reach;
}

export function closestPoint(
  circle: Readonly<Circle>,
  point: Readonly<Vec2>,
  out: Vec2 = Vec2.create(),
): Vec2 {
  return Vec2.moveToward(circle, point, circle.radius, out);
}
