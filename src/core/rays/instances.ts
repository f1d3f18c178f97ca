import type { Vec3 } from '../math/index.ts';
import { INSTANCE, INSTANCE_WORDS } from './layout.ts';

/** In place, from an instance's mesh. `w` is 1 for a point and 0 for a direction. */
export function toWorld(m: Float32Array, instance: number, vector: Vec3, w: number): Vec3 {
  const at = instance * INSTANCE_WORDS + INSTANCE.toWorld;
  const { x, y, z } = vector;
  vector.x = m[at]! * x + m[at + 1]! * y + m[at + 2]! * z + m[at + 3]! * w;
  vector.y = m[at + 4]! * x + m[at + 5]! * y + m[at + 6]! * z + m[at + 7]! * w;
  vector.z = m[at + 8]! * x + m[at + 9]! * y + m[at + 10]! * z + m[at + 11]! * w;
  return vector;
}

/** The same for a normal, which it leaves of unit length, or zero. */
export function normalToWorld(m: Float32Array, instance: number, normal: Vec3): Vec3 {
  const at = instance * INSTANCE_WORDS;
  const x = m[at]! * normal.x + m[at + 4]! * normal.y + m[at + 8]! * normal.z;
  const y = m[at + 1]! * normal.x + m[at + 5]! * normal.y + m[at + 9]! * normal.z;
  const z = m[at + 2]! * normal.x + m[at + 6]! * normal.y + m[at + 10]! * normal.z;
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
  normal.x = x * scale;
  normal.y = y * scale;
  normal.z = z * scale;
  return normal;
}
