import type { Quat, Vec3 } from '../../core/math/index.ts';

/** Shaped as a `Transform3` is. */
export interface NodePose extends Vec3 {
  rotation: Quat;
  scale: Vec3;
}

export function createPose(): NodePose {
  return { x: 0, y: 0, z: 0, rotation: { x: 0, y: 0, z: 0, w: 1 }, scale: { x: 1, y: 1, z: 1 } };
}
