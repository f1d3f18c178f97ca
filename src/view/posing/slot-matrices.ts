import type { Vec3 } from '../../core/math/index.ts';
import { grown } from '../render/index.ts';
import { INDEX, MATRIX } from './affine.ts';
import type { Motion } from './motion.ts';
import { SparseTable } from './sparse-table.ts';

/** Its square is still a 32-bit float, so a shader can take lengths. */
const FARTHEST = 1e18;

/** Meshes' world matrices as the GPU takes them. */
export class SlotMatrices {
  readonly table: SparseTable = new SparseTable('matrices');
  stretch: Float32Array = new Float32Array(0);
  /** Translations are relative to it. */
  readonly origin: Vec3 = { x: 0, y: 0, z: 0 };

  resize(slots: number): void {
    this.table.resize(slots * 3);
    this.stretch = grown(this.stretch, slots);
  }

  /** Takes the slot's matrix from `m`, at `at`. */
  write(slot: number, m: Float64Array, at: number): void {
    const { origin } = this;
    const out = this.table.floats;
    const to = (slot * MATRIX) & INDEX;
    at &= INDEX;
    const a = (out[to] = m[at]!);
    const b = (out[to + 1] = m[at + 1]!);
    const c = (out[to + 2] = m[at + 2]!);
    const x = (out[to + 3] = m[at + 3]! - origin.x);
    const d = (out[to + 4] = m[at + 4]!);
    const e = (out[to + 5] = m[at + 5]!);
    const f = (out[to + 6] = m[at + 6]!);
    const y = (out[to + 7] = m[at + 7]! - origin.y);
    const g = (out[to + 8] = m[at + 8]!);
    const h = (out[to + 9] = m[at + 9]!);
    const i = (out[to + 10] = m[at + 10]!);
    const z = (out[to + 11] = m[at + 11]! - origin.z);
    // Gershgorin's bound on the greatest eigenvalue of MᵀM, which is exact where there is no shear.
    const xy = Math.abs(a * b + d * e + g * h);
    const xz = Math.abs(a * c + d * f + g * i);
    const yz = Math.abs(b * c + e * f + h * i);
    const alongX = a * a + d * d + g * g + xy + xz;
    const alongY = b * b + e * e + h * h + xy + yz;
    const alongZ = c * c + f * f + i * i + xz + yz;
    const isSound = alongX + alongY + alongZ + x * x + y * y + z * z < FARTHEST * FARTHEST;
    const stretch = isSound ? Math.sqrt(Math.max(alongX, alongY, alongZ)) : 0;
    const mirrors = a * (e * i - f * h) + b * (f * g - d * i) + c * (d * h - e * g) < 0;
    this.stretch[slot] = mirrors ? 0 - stretch : stretch;
    if (!isSound) out.fill(0, to, to + MATRIX);
  }

  /**
   * Interpolates and writes a run of entities that have a transform and no parent. It is `Locals.place` and
   * `write` in one loop, for speed, and stops at a slot that needs their care. Returns that slot, or `end`.
   */
  writePlain(motion: Motion, start: number, end: number): number {
    const { x: xs, y: ys, z: zs, qx, qy, qz, qw, scaleX, scaleY, scaleZ } = motion.now;
    const { x: oldXs, y: oldYs, z: oldZs, qx: oldQx, qy: oldQy, qz: oldQz, qw: oldQw } = motion.before;
    const { scaleX: oldScaleX, scaleY: oldScaleY, scaleZ: oldScaleZ } = motion.before;
    const isScaled = start < motion.scaled.end && end > motion.scaled.start;
    const lag = +motion.lag;
    const shown = 1 - lag;
    const originX = +this.origin.x;
    const originY = +this.origin.y;
    const originZ = +this.origin.z;
    const out = this.table.floats;
    const { stretch } = this;
    for (let slot = start | 0, last = end | 0; slot < last; slot++) {
      const px = xs[slot]! - (xs[slot]! - oldXs[slot]!) * lag - originX;
      const py = ys[slot]! - (ys[slot]! - oldYs[slot]!) * lag - originY;
      const pz = zs[slot]! - (zs[slot]! - oldZs[slot]!) * lag - originZ;
      const agreement =
        qx[slot]! * oldQx[slot]! +
        qy[slot]! * oldQy[slot]! +
        qz[slot]! * oldQz[slot]! +
        qw[slot]! * oldQw[slot]!;
      const back = agreement < 0 ? -lag : lag;
      const x = qx[slot]! * shown + oldQx[slot]! * back;
      const y = qy[slot]! * shown + oldQy[slot]! * back;
      const z = qz[slot]! * shown + oldQz[slot]! * back;
      const w = qw[slot]! * shown + oldQw[slot]! * back;
      const length = x * x + y * y + z * z + w * w + 1e-300;
      const two = 2 / length;
      let sx = 1;
      let sy = 1;
      let sz = 1;
      let greatest = 1;
      if (isScaled === true) {
        sx = scaleX[slot]! - (scaleX[slot]! - oldScaleX[slot]!) * lag;
        sy = scaleY[slot]! - (scaleY[slot]! - oldScaleY[slot]!) * lag;
        sz = scaleZ[slot]! - (scaleZ[slot]! - oldScaleZ[slot]!) * lag;
        greatest = Math.max(Math.abs(sx), Math.abs(sy), Math.abs(sz));
        if (sx * sy * sz < 0) greatest = -greatest;
      }
      const x2 = x * two;
      const y2 = y * two;
      const z2 = z * two;
      const at = (slot * MATRIX) & INDEX;
      out[at] = (1 - y * y2 - z * z2) * sx;
      out[at + 1] = (x * y2 - w * z2) * sy;
      out[at + 2] = (x * z2 + w * y2) * sz;
      out[at + 3] = px;
      out[at + 4] = (x * y2 + w * z2) * sx;
      out[at + 5] = (1 - x * x2 - z * z2) * sy;
      out[at + 6] = (y * z2 - w * x2) * sz;
      out[at + 7] = py;
      out[at + 8] = (x * z2 - w * y2) * sx;
      out[at + 9] = (y * z2 + w * x2) * sy;
      out[at + 10] = (1 - x * x2 - y * y2) * sz;
      out[at + 11] = pz;
      stretch[slot] = greatest;
      if (!(px * px + py * py + pz * pz + greatest * greatest + length < FARTHEST)) return slot;
    }
    return end;
  }
}
