// What moving, turning and scaling in the world do to entities' own transforms. 2D is the XY plane of the same sums.

import { Mat4, Quat, Vec3 } from '../../../../core/math/index.ts';
import type { Axes } from './sight.ts';

/** An entity's transform, relative to its parent. */
export interface Pose {
  readonly position: Vec3;
  /** An angle for a `Transform2`, which can count whole turns. */
  readonly rotation: Quat | number;
  readonly scale: Vec3;
}

export interface Placed {
  readonly pose: Pose;
  /** From its parent's coordinates to the world's. */
  readonly parent: Mat4;
}

/** Without a pivot, each entity turns or grows about its own origin. */
export type Change =
  | { readonly kind: 'move'; readonly by: Vec3 }
  | { readonly kind: 'rotate'; readonly axis: Vec3; readonly angle: number; readonly pivot?: Vec3 }
  | { readonly kind: 'scale'; readonly axes: Axes; readonly factors: Vec3; readonly pivot?: Vec3 };

export function quatOf({ rotation }: Pose): Quat {
  return typeof rotation === 'number' ? Quat.fromAxisAngle(Vec3.create(0, 0, 1), rotation) : rotation;
}

export function originOf({ pose, parent }: Placed): Vec3 {
  return Mat4.transformPoint(parent, pose.position);
}

/** Its own axes in the world, whatever its scale. Under a parent that shears they are made square. */
export function axesOf({ pose, parent }: Placed): Axes {
  const turn = Quat.create();
  const unscaled = Mat4.compose(pose.position, quatOf(pose), Vec3.create(1, 1, 1));
  const matrix = Mat4.multiply(parent, unscaled);
  Mat4.decompose(matrix, Vec3.create(), turn, Vec3.create());
  const mirror = Mat4.determinant(matrix) < 0 ? -1 : 1;
  return [
    Vec3.rotate(Vec3.create(mirror, 0, 0), turn),
    Vec3.rotate(Vec3.create(0, 1, 0), turn),
    Vec3.rotate(Vec3.create(0, 0, 1), turn),
  ];
}

/** The pose after a change. Under a parent that is flattened to nothing, it stays as it was. */
export function changed(placed: Placed, change: Change): Pose {
  const { pose, parent } = placed;
  const toParent = Mat4.invert(parent);
  if (!toParent) return pose;
  const moved = (by: Vec3): Vec3 => Vec3.add(pose.position, Mat4.transformVector(toParent, by));
  if (change.kind === 'move') return { ...pose, position: moved(change.by) };

  const arm = change.pivot ? Vec3.subtract(originOf(placed), change.pivot) : Vec3.create();
  if (change.kind === 'rotate') {
    const position = moved(
      Vec3.subtract(Vec3.rotate(arm, Quat.fromAxisAngle(change.axis, change.angle)), arm),
    );
    const axis = Vec3.normalize(Mat4.transformVector(toParent, change.axis));
    // A mirror reverses the sense of a turn.
    const angle = change.angle * Math.sign(Mat4.determinant(parent));
    const rotation =
      typeof pose.rotation === 'number'
        ? pose.rotation + angle * Math.sign(axis.z)
        : Quat.normalize(Quat.multiply(Quat.fromAxisAngle(axis, angle), pose.rotation));
    return { ...pose, position, rotation };
  }

  const { axes, factors } = change;
  const growths = [factors.x - 1, factors.y - 1, factors.z - 1];
  const growthOf = (vector: Vec3): Vec3 =>
    axes.reduce(
      (sum, axis, i) => Vec3.addScaled(sum, axis, growths[i]! * Vec3.dot(vector, axis)),
      Vec3.create(),
    );
  // A transform can't shear, so each of its own axes takes what the change does along that axis.
  const own = axesOf(placed).map((axis) => 1 + Vec3.dot(growthOf(axis), axis));
  return { ...pose, position: moved(growthOf(arm)), scale: Vec3.multiply(pose.scale, Vec3.create(...own)) };
}

export type FieldValue = number | Readonly<Record<string, number>>;

/** The fields of a `Transform2` or a `Transform3` that hold a pose, by their dotted names, with no rounding dust. */
export function fieldsOf({ position, rotation, scale }: Pose): Record<string, FieldValue> {
  const place = { x: tidy(position.x), y: tidy(position.y) };
  if (typeof rotation === 'number')
    return { ...place, rotation: tidy(rotation), scaleX: tidy(scale.x), scaleY: tidy(scale.y) };
  const { x, y, z, w } = rotation;
  return {
    ...place,
    z: tidy(position.z),
    rotation: { x: tidy(x), y: tidy(y), z: tidy(z), w: tidy(w) },
    'scale.x': tidy(scale.x),
    'scale.y': tidy(scale.y),
    'scale.z': tidy(scale.z),
  };
}

export function tidy(value: number): number {
  // Adding zero turns −0 into 0.
  return Number(value.toFixed(7)) + 0;
}

export function roundTo(value: number, step: number): number {
  return step > 0 ? tidy(Math.round(value / step) * step) : value;
}

/** The round number nearest below a pixel's length. A drag can't mean anything finer. */
export function finestStep(unitsPerPixel: number): number {
  return 10 ** Math.floor(Math.log10(unitsPerPixel));
}
