import { AT_REST, INDEX, multiplyTurns, POSE, ROTATION, SCALE } from './affine.ts';

const turn = /* @__PURE__ */ new Float64Array(4);

/** Moves poses toward others. The weight is a field, since V8 would box it as an argument. */
export class Blender {
  /** From 0 to 1. */
  weight = 0.5;

  /**
   * From the unit rotation at `from` toward that at `to`, the short way. It is a normalised lerp whose
   * parameter is corrected by a fitted polynomial, and stays within 0.0007 rad of slerp.
   */
  turn(a: Float64Array, from: number, b: Float64Array, to: number, out: Float64Array, at: number): void {
    from &= INDEX;
    to &= INDEX;
    at &= INDEX;
    const ax = a[from]!;
    const ay = a[from + 1]!;
    const az = a[from + 2]!;
    const aw = a[from + 3]!;
    const bx = b[to]!;
    const by = b[to + 1]!;
    const bz = b[to + 2]!;
    const bw = b[to + 3]!;
    const cosine = ax * bx + ay * by + az * bz + aw * bw;
    const gap = 1 - Math.abs(cosine);
    const t = this.weight;
    const arch = t * (1 - t);
    const lead = gap * (1 / 3 + gap * (0.155 + 0.06633 * gap - 0.5094 * arch));
    const along = t + arch * (1 - 2 * t) * lead;
    // The lerp's squared length follows from the cosine.
    const unit = 1 / Math.sqrt(1 - 2 * along * (1 - along) * gap);
    const ofA = (1 - along) * unit;
    const ofB = (cosine < 0 ? -along : along) * unit;
    out[at] = ax * ofA + bx * ofB;
    out[at + 1] = ay * ofA + by * ofB;
    out[at + 2] = az * ofA + bz * ofB;
    out[at + 3] = aw * ofA + bw * ofB;
  }

  /** Moves the numbers of `out` from `start` to `end` toward those of `target`. */
  mixNumbers(out: Float64Array, target: Float64Array, start: number, end: number): void {
    for (let i = start; i < end; i++) out[i]! += (target[i]! - out[i]!) * this.weight;
  }

  /** The same, for whole poses. */
  mixPoses(out: Float64Array, target: Float64Array, start: number, end: number): void {
    const { weight } = this;
    for (let next = start; next < end; next += POSE) {
      const at = next & INDEX;
      out[at]! += (target[at]! - out[at]!) * weight;
      out[at + 1]! += (target[at + 1]! - out[at + 1]!) * weight;
      out[at + 2]! += (target[at + 2]! - out[at + 2]!) * weight;
      out[at + 7]! += (target[at + 7]! - out[at + 7]!) * weight;
      out[at + 8]! += (target[at + 8]! - out[at + 8]!) * weight;
      out[at + 9]! += (target[at + 9]! - out[at + 9]!) * weight;
      this.turn(out, at + ROTATION, target, at + ROTATION, out, at + ROTATION);
    }
  }

  /** Adds to `out` how `target` differs from `base`. */
  addNumbers(out: Float64Array, target: Float64Array, base: Float64Array, start: number, end: number): void {
    for (let i = start; i < end; i++) out[i]! += (target[i]! - base[i]!) * this.weight;
  }

  /** The same, for whole poses: rotations and scales multiply. */
  addPoses(out: Float64Array, target: Float64Array, base: Float64Array, start: number, end: number): void {
    for (let at = start; at < end; at += POSE) {
      this.addNumbers(out, target, base, at, at + ROTATION);
      for (let i = at + SCALE; i < at + POSE; i++)
        if (base[i] !== 0) out[i]! *= 1 + (target[i]! / base[i]! - 1) * this.weight;
      for (let i = 0; i < 4; i++) turn[i] = base[at + ROTATION + i]! * (i < 3 ? -1 : 1);
      multiplyTurns(turn, 0, target, at + ROTATION, turn, 0);
      this.turn(AT_REST, ROTATION, turn, 0, turn, 0);
      multiplyTurns(out, at + ROTATION, turn, 0, out, at + ROTATION);
    }
  }
}

export const blender: Blender = /* @__PURE__ */ new Blender();
