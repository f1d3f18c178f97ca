import { Quat, Vec3 } from '../../core/math/index.ts';
import { Box3 } from '../../core/spatial/index.ts';
import { viewpointOf } from './lens.ts';
import type { Area } from './screen.ts';
import type { Viewpoint } from './viewpoint.ts';

/** A three-quarter view from a little above, through a lens that is long enough to flatter. In radians. */
export const PORTRAIT = { yaw: 0.5, pitch: 0.35, fieldOfView: 0.7 } as const;
/** How much of the picture's width or height a framed box may take. */
const FILL = 0.9;
/** The near plane of a camera that is this many times as far from its subject. */
export const NEAR_RATIO = 200;
/** A scene that has shrunk to this part of all that it has covered is framed afresh. */
const SHRUNK = 1 / 8;

/** The rotation of an eye that has gone `yaw` round from +Z, and `pitch` above its subject. */
export function orbitRotation(yaw: number, pitch: number, out?: Quat): Quat {
  return Quat.fromEuler(-pitch, yaw, 0, out);
}

/** Where an eye so turned must be, to have a target straight ahead at a distance. */
export function eyeBehind(
  target: Readonly<Vec3>,
  rotation: Readonly<Quat>,
  distance: number,
  out?: Vec3,
): Vec3 {
  return Vec3.addScaled(target, Vec3.rotate({ x: 0, y: 0, z: 1 }, rotation), distance, out);
}

/** The least distance from a box's centre at which an eye so turned has all of it in sight, with a margin. */
export function distanceToFit(
  box: Readonly<Box3>,
  rotation: Readonly<Quat>,
  fieldOfView: number,
  aspect: number,
): number {
  const half = Vec3.scale(Box3.size(box), 0.5);
  const toEye = Quat.invert(rotation);
  const up = Math.tan(fieldOfView / 2) * FILL;
  const corner = Vec3.create();
  // A line that points at the eye fits at any distance, and must still lie beyond the near plane.
  let distance = Vec3.length(half) * 1.1;
  for (let i = 0; i < 8; i++) {
    Vec3.set(corner, i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z);
    const { x, y, z } = Vec3.rotate(corner, toEye, corner);
    distance = Math.max(distance, z + Math.abs(x) / (up * aspect), z + Math.abs(y) / up);
  }
  return distance || 1;
}

/** Stands in for a camera. It keeps in sight wherever meshes have been, since following them would hide their motion. */
export class AutoFraming {
  readonly #covered = Box3.create();

  /** Undefined while there is nothing to see. */
  viewpoint(bounds: Readonly<Box3> | undefined, area: Area): Viewpoint | undefined {
    const covered = this.#covered;
    if (!bounds || diagonal(bounds) < diagonal(covered) * SHRUNK) Box3.clear(covered);
    if (!bounds || area.width * area.height === 0) return undefined;
    Box3.union(covered, bounds, covered);
    const { yaw, pitch, fieldOfView } = PORTRAIT;
    const rotation = orbitRotation(yaw, pitch);
    const distance = distanceToFit(covered, rotation, fieldOfView, area.width / area.height);
    const position = eyeBehind(Box3.center(covered), rotation, distance);
    return viewpointOf({ position, rotation }, { fieldOfView, near: distance / NEAR_RATIO }, area);
  }
}

function diagonal(box: Readonly<Box3>): number {
  return Vec3.length(Box3.size(box));
}
