import type { Quat, Vec3 } from '../math/index.ts';

/** A mesh as a collider takes it: in its own space, or if it is skinned, at rest in the model's. */
export interface ModelSolid {
  /** x, y and z for each. No two are the same. */
  readonly points: readonly number[];
  /** Three for each triangle. Without them, only the corners of its hull were cooked. */
  readonly indices?: readonly number[];
}

/**
 * One body of a ragdoll. Its axes are its bone's, and its lengths are in the model's units, whatever the bone's scale.
 * Its fields are named as those of `Collider3` and `Joint3` are.
 */
export interface ModelLimb {
  readonly node: number;
  /** The limb that it hangs on, which comes before it, or −1 for the first. */
  readonly parent: number;
  /** Of the whole mass. */
  readonly share: number;
  readonly capsule: {
    readonly radius: number;
    readonly height: number;
    readonly offset: Readonly<Vec3>;
    readonly rotation: Readonly<Quat>;
  };
  readonly joint?: {
    readonly type: 'hinge' | 'ball';
    readonly axis: Readonly<Vec3>;
    readonly rest: Readonly<Quat>;
    readonly min: number;
    readonly max: number;
    readonly swing: number;
  };
  /** The earlier limbs, besides its parent, that it overlaps in its usual poses, and so must pass through. */
  readonly overlaps: readonly number[];
}
