import type { Reading } from '../../core/ecs/index.ts';
import { clamp } from '../../core/math/index.ts';
import type { BoneOverride } from '../../sim/animation/index.ts';
import { AT_REST, copyPose, normalizeTurn, POSE, ROTATION, SCALE } from './affine.ts';
import { blender } from './blender.ts';

const bent = /* @__PURE__ */ new Float64Array(POSE);
const eased = /* @__PURE__ */ new Float64Array(POSE);
const wanted = /* @__PURE__ */ new Float64Array(POSE);

/** A frame runs no more ticks than this, so an override that was read longer ago has jumped. */
const MOST_TICKS = 5;

/** A node's `BoneOverride`. */
export class Bend {
  /** The node's `Transform3`, if no clip moves it. */
  readonly rest: Float64Array = AT_REST.slice();
  readonly #given: Float64Array = AT_REST.slice();
  /** A bit for each number of the pose that the override leaves to the clips. */
  #unset = 0;
  #weight = 0;
  #adds = false;
  /** The tick in which it was last read. A smooth one was `#earlier` at the reading before, `#span` ticks sooner. */
  #tick = -Infinity;
  #span = 0;
  readonly #earlier: Float64Array = AT_REST.slice();

  read(
    { position: p, rotation: q, scale: s, weight, mode, smooth }: Reading<typeof BoneOverride>,
    tick: number,
  ): void {
    const given = this.#given;
    if (tick !== this.#tick) {
      this.#earlier.set(given);
      [this.#span, this.#tick] = [tick - this.#tick, tick];
    }
    if (!smooth || this.#span > MOST_TICKS) this.#span = 0;
    given.set(AT_REST);
    if (p) given.set([p.x, p.y, p.z]);
    if (q) given.set([q.x, q.y, q.z, q.w], ROTATION);
    if (s) given.set([s.x, s.y, s.z], SCALE);
    normalizeTurn(given, ROTATION);
    this.#unset = (p ? 0 : 0b111) | (q ? 0 : 0b1111 << ROTATION) | (s ? 0 : 0b111 << SCALE);
    this.#weight = clamp(weight || 0, 0, 1);
    this.#adds = mode === 'add';
  }

  /** Whether it is drawn differently as the frames of this tick go by. */
  isEasing(tick: number): boolean {
    return this.#span > 0 && tick === this.#tick;
  }

  /** Bends the pose at `at`, which is first put at rest unless clips gave it. */
  apply(poses: Float64Array, at: number, isPlayed: boolean, tick: number, lag: number): void {
    eased.set(this.#given);
    if (this.isEasing(tick)) {
      blender.weight = lag / this.#span;
      blender.mixPoses(eased, this.#earlier, 0, POSE);
    }
    copyPose(isPlayed ? poses : this.rest, isPlayed ? at : 0, bent, 0);
    blender.weight = this.#weight;
    if (this.#adds) blender.addPoses(bent, eased, AT_REST, 0, POSE);
    else {
      for (let i = 0; i < POSE; i++) wanted[i] = (this.#unset >> i) & 1 ? bent[i]! : eased[i]!;
      blender.mixPoses(bent, wanted, 0, POSE);
    }
    poses.set(bent, at);
  }
}
