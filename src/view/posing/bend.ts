import type { Reading } from '../../core/ecs/index.ts';
import { clamp } from '../../core/math/index.ts';
import type { BoneOverride } from '../../sim/animation/index.ts';
import { AT_REST, copyPose, normalizeTurn, POSE, ROTATION, SCALE } from './affine.ts';
import { blender } from './blender.ts';

const bent = /* @__PURE__ */ new Float64Array(POSE);
const wanted = /* @__PURE__ */ new Float64Array(POSE);

/** A node's `BoneOverride`. */
export class Bend {
  /** The node's `Transform3`, if no clip moves it. */
  readonly rest: Float64Array = AT_REST.slice();
  readonly #given: Float64Array = AT_REST.slice();
  /** A bit for each number of the pose that the override leaves to the clips. */
  #unset = 0;
  #weight = 0;
  #adds = false;

  read({ position: p, rotation: q, scale: s, weight, mode }: Reading<typeof BoneOverride>): void {
    const given = this.#given;
    given.set(AT_REST);
    if (p) given.set([p.x, p.y, p.z]);
    if (q) given.set([q.x, q.y, q.z, q.w], ROTATION);
    if (s) given.set([s.x, s.y, s.z], SCALE);
    normalizeTurn(given, ROTATION);
    this.#unset = (p ? 0 : 0b111) | (q ? 0 : 0b1111 << ROTATION) | (s ? 0 : 0b111 << SCALE);
    this.#weight = clamp(weight || 0, 0, 1);
    this.#adds = mode === 'add';
  }

  /** Bends the pose at `at`, which is first put at rest unless clips gave it. */
  apply(poses: Float64Array, at: number, isPlayed: boolean): void {
    copyPose(isPlayed ? poses : this.rest, isPlayed ? at : 0, bent, 0);
    blender.weight = this.#weight;
    if (this.#adds) blender.addPoses(bent, this.#given, AT_REST, 0, POSE);
    else {
      for (let i = 0; i < POSE; i++) wanted[i] = (this.#unset >> i) & 1 ? bent[i]! : this.#given[i]!;
      blender.mixPoses(bent, wanted, 0, POSE);
    }
    poses.set(bent, at);
  }
}
