// The adapter thinks in three dimensions. A flat world is the plane z = 0, and its rotations are about Z.

import { Quat, Vec3 } from '../../core/math/index.ts';

export interface Pose {
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
}

/** Where the three axes go, before any rotation: a scale, with the shear that an unevenly scaled parent brings. */
export type Stretch = readonly [Readonly<Vec3>, Readonly<Vec3>, Readonly<Vec3>];

/** A transform, split into what a rigid body can take and what its shapes must. */
export interface Placing extends Pose {
  readonly stretch: Stretch;
}

export const ZERO: Readonly<Vec3> = { x: 0, y: 0, z: 0 };
export const UNTURNED: Readonly<Quat> = { x: 0, y: 0, z: 0, w: 1 };
export const X: Readonly<Vec3> = { x: 1, y: 0, z: 0 };
export const Y: Readonly<Vec3> = { x: 0, y: 1, z: 0 };
export const Z: Readonly<Vec3> = { x: 0, y: 0, z: 1 };
export const IN_PLACE: Placing = { position: ZERO, rotation: UNTURNED, stretch: [X, Y, Z] };

/** Rapier counts in 32-bit floats, and squares its lengths. */
const LARGEST = 1e15;

export function isUsable(...numbers: number[]): boolean {
  return numbers.every((value) => Math.abs(value) < LARGEST);
}

export function lift({ x, y, z = 0 }: { x: number; y: number; z?: number }): Vec3 {
  return { x, y, z };
}

/** A flat world's angular velocity or torque is a number. */
export function liftSpin(spin: number | Readonly<Vec3>): Vec3 {
  return typeof spin === 'number' ? { x: 0, y: 0, z: spin } : lift(spin);
}

export function stretchOf(x: number, y: number, z: number): Stretch {
  if (x === 1 && y === 1 && z === 1) return IN_PLACE.stretch;
  return [Vec3.create(x, 0, 0), Vec3.create(0, y, 0), Vec3.create(0, 0, z)];
}

export function stretched([x, y, z]: Stretch, v: Readonly<Vec3>): Vec3 {
  const out = Vec3.scale(x, v.x);
  return Vec3.addScaled(Vec3.addScaled(out, y, v.y, out), z, v.z, out);
}

export function volumeOf([x, y, z]: Stretch): number {
  return Vec3.dot(x, Vec3.cross(y, z));
}

export function unturned(v: Readonly<Vec3>, rotation: Readonly<Quat>): Vec3 {
  return Vec3.rotate(v, Quat.invert(rotation));
}

/** A point in a pose's own axes, as its surroundings see it. */
export function posed({ position, rotation }: Pose, point: Readonly<Vec3>): Vec3 {
  const out = Vec3.rotate(point, rotation);
  return Vec3.add(out, position, out);
}

export function joinPoses(outer: Pose, inner: Pose): Pose {
  return { position: posed(outer, inner.position), rotation: Quat.multiply(outer.rotation, inner.rotation) };
}

export function toWorld(placing: Placing, point: Readonly<Vec3>): Vec3 {
  return posed(placing, stretched(placing.stretch, point));
}

export function toLocal({ position, rotation, stretch }: Placing, point: Readonly<Vec3>): Vec3 {
  const v = unturned(Vec3.subtract(point, position), rotation);
  const [x, y, z] = stretch;
  const whole = volumeOf(stretch);
  return Vec3.create(volumeOf([v, y, z]) / whole, volumeOf([x, v, z]) / whole, volumeOf([x, y, v]) / whole);
}

/** Under an even scale, a child's stretch doesn't depend on its rotation by a single bit, so turning rebuilds no shape. */
export function joinPlacings(outer: Placing, inner: Placing): Placing {
  const turn = inner.rotation;
  const seen = mirrored(turn, outer.stretch);
  const carry = isEven(outer.stretch)
    ? (axis: Readonly<Vec3>) => stretched(outer.stretch, axis)
    : (axis: Readonly<Vec3>) => unturned(stretched(outer.stretch, Vec3.rotate(axis, turn)), seen);
  const [x, y, z] = inner.stretch;
  return {
    position: toWorld(outer, inner.position),
    rotation: Quat.multiply(outer.rotation, seen),
    stretch: outer.stretch === IN_PLACE.stretch ? inner.stretch : [carry(x), carry(y), carry(z)],
  };
}

/** The pose that a child of `outer` needs, to have `pose` in the world. */
export function poseWithin(outer: Placing, { position, rotation }: Pose): Pose {
  return {
    position: toLocal(outer, position),
    rotation: mirrored(Quat.multiply(Quat.invert(outer.rotation), rotation), outer.stretch),
  };
}

export function samePose(a: Pose, b: Pose): boolean {
  return same(a.position, b.position) && same(a.rotation, b.rotation) && a.rotation.w === b.rotation.w;
}

export function sameStretch(a: Stretch, b: Stretch): boolean {
  return a === b || (same(a[0], b[0]) && same(a[1], b[1]) && same(a[2], b[2]));
}

/** Whether each axis of one is within a share of its length of the other's. */
export function nearStretch(a: Stretch, b: Stretch, share: number): boolean {
  return a.every((axis, nth) => Vec3.distance(axis, b[nth]!) <= share * Vec3.length(axis));
}

function same(a: Readonly<Vec3>, b: Readonly<Vec3>): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z;
}

/** Whether it scales each axis by the same amount, or by its negative. */
export function isEven([x, y, z]: Stretch): boolean {
  const size = Math.abs(x.x);
  return Math.abs(y.y) === size && Math.abs(z.z) === size && !(x.y || x.z || y.x || y.z || z.x || z.y);
}

/** A rotation as it looks through a scale, which may be a mirror. */
function mirrored(turn: Readonly<Quat>, stretch: Stretch): Readonly<Quat> {
  const x = stretch[0].x < 0 ? -1 : 1;
  const y = stretch[1].y < 0 ? -1 : 1;
  const z = stretch[2].z < 0 ? -1 : 1;
  return { x: turn.x * y * z, y: turn.y * x * z, z: turn.z * x * y, w: turn.w };
}
