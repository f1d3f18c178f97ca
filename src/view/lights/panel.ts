import { Vec3, type Mat4 } from '../../core/math/index.ts';
import { put } from './volumes.ts';

/** An area light's rectangle, from its centre to the middles of two sides. */
export class Panel {
  readonly across: Vec3 = Vec3.create();
  readonly up: Vec3 = Vec3.create();
  #area = 0;

  /** Returns its area, which is NaN if the matrix gives it no plane. */
  set({ width, height }: { readonly width: number; readonly height: number }, matrix: Mat4): number {
    const { across, up } = this;
    // It stays square to the way that it shines, under a parent that shears it too.
    Vec3.cross(
      Vec3.set(up, matrix[8]!, matrix[9]!, matrix[10]!),
      Vec3.set(across, matrix[0]!, matrix[1]!, matrix[2]!),
      up,
    );
    Vec3.cross(up, Vec3.set(across, matrix[8]!, matrix[9]!, matrix[10]!), across);
    Vec3.scale(across, width / 2 / Math.sqrt(Vec3.lengthSquared(across)), across);
    Vec3.scale(up, height / 2 / Math.sqrt(Vec3.lengthSquared(up)), up);
    const hasPlane = Number.isFinite(Vec3.dot(across, up));
    return (this.#area = hasPlane ? Math.max(width, 0) * Math.max(height, 0) : NaN);
  }

  /** Writes the record that follows its lamp's, as panels.wesl reads it, and marks the lamp's. */
  record(records: Float32Array, at: number): void {
    records[at - 1] = 0;
    put(records, at, this.across, 1 / this.#area);
    put(records, at + 4, this.up, 0);
  }
}
