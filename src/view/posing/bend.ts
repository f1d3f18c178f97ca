import type { NodePose } from '../../sim/animation/index.ts';
import { AT_REST, copyPose, normalizeTurn, POSE, ROTATION } from './affine.ts';
import { blender } from './blender.ts';

const bent = /* @__PURE__ */ new Float64Array(POSE);

/** A node's `BoneOverride`. */
export class Bend {
  /** As the model's file has it, since the node's `Transform3` now says something else. */
  readonly rest: Float64Array = AT_REST.slice();
  /** Its `Transform3`. */
  readonly own: Float64Array = AT_REST.slice();
  weight = 0;
  adds = false;

  constructor(inFile: Readonly<NodePose> | undefined) {
    if (!inFile) return;
    const { x, y, z, rotation: q, scale: s } = inFile;
    this.rest.set([x, y, z, q.x, q.y, q.z, q.w, s.x, s.y, s.z]);
    normalizeTurn(this.rest, ROTATION);
  }

  /** Bends the pose at `at`, which is first put at rest unless clips gave it. */
  apply(poses: Float64Array, at: number, isPlayed: boolean): void {
    copyPose(isPlayed ? poses : this.rest, isPlayed ? at : 0, bent, 0);
    blender.weight = this.weight;
    if (this.adds) blender.addPoses(bent, this.own, AT_REST, 0, POSE);
    else blender.mixPoses(bent, this.own, 0, POSE);
    poses.set(bent, at);
  }
}
