import { Vec3 } from '../math/index.ts';
import type { Sphere } from './types.ts';

export function create(x = 0, y = 0, z = 0, radius = 0): Sphere {
  return { x, y, z, radius };
}

export function fromCenter(middle: Readonly<Vec3>, radius: number, out: Sphere = create()): Sphere {
  Vec3.copy(middle, out);
  out.radius = radius;
  return out;
}

export function contains(sphere: Readonly<Sphere>, point: Readonly<Vec3>): boolean {
  return Vec3.distanceSquared(sphere, point) <= sphere.radius * sphere.radius;
}

export function overlaps(a: Readonly<Sphere>, b: Readonly<Sphere>): boolean {
  const reach = a.radius + b.radius;
  return Vec3.distanceSquared(a, b) <= reach * reach;
}

export function closestPoint(
  sphere: Readonly<Sphere>,
  point: Readonly<Vec3>,
  out: Vec3 = Vec3.create(),
): Vec3 {
  return Vec3.moveToward(sphere, point, sphere.radius, out);
}
