import type { Mat2d } from '../../../core/math/index.ts';
import type { Convex } from '../geometry/convex.ts';
import { PADDING } from '../geometry/tolerance.ts';

/** A box's least x and y, then its greatest. */
export const BOX = 4;

/** A region to search: a box, or all that it passes through on its way. */
export class Probe {
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;
  /** It goes `reach` times this. */
  towardX = 0;
  towardY = 0;
  reach = 0;

  around(minX: number, minY: number, maxX: number, maxY: number): this {
    this.minX = minX - PADDING;
    this.minY = minY - PADDING;
    this.maxX = maxX + PADDING;
    this.maxY = maxY + PADDING;
    this.reach = 0;
    return this;
  }

  /** Around a shape whose origin is at (x, y). */
  aroundShape({ minX, minY, maxX, maxY, radius }: Convex, x: number, y: number): this {
    return this.around(x + minX - radius, y + minY - radius, x + maxX + radius, y + maxY + radius);
  }

  along(towardX: number, towardY: number, reach: number): this {
    this.towardX = towardX;
    this.towardY = towardY;
    this.reach = reach;
    return this;
  }

  /** Covers another probe as seen from (x, y), through a matrix's linear part. */
  seenFrom(other: Probe, x: number, y: number, { a, b, c, d }: Readonly<Mat2d>): this {
    const halfX = (other.maxX - other.minX) / 2;
    const halfY = (other.maxY - other.minY) / 2;
    const fromX = other.minX + halfX - x;
    const fromY = other.minY + halfY - y;
    const centerX = a * fromX + c * fromY;
    const centerY = b * fromX + d * fromY;
    const spanX = Math.abs(a) * halfX + Math.abs(c) * halfY;
    const spanY = Math.abs(b) * halfX + Math.abs(d) * halfY;
    const { towardX, towardY, reach } = other;
    this.around(centerX - spanX, centerY - spanY, centerX + spanX, centerY + spanY);
    return this.along(a * towardX + c * towardY, b * towardX + d * towardY, reach);
  }

  meets(boxes: Float64Array, at: number): boolean {
    if (this.reach > 0) return this.#passes(boxes, at);
    return (
      boxes[at]! <= this.maxX &&
      boxes[at + 2]! >= this.minX &&
      boxes[at + 1]! <= this.maxY &&
      boxes[at + 3]! >= this.minY
    );
  }

  #passes(boxes: Float64Array, at: number): boolean {
    let enter = 0;
    let leave = this.reach;
    for (let axis = 0; axis < 2; axis++) {
      const low = boxes[at + axis]! - (axis ? this.maxY : this.maxX);
      const high = boxes[at + axis + 2]! - (axis ? this.minY : this.minX);
      const toward = axis ? this.towardY : this.towardX;
      if (toward === 0) {
        if (low > 0 || high < 0) return false;
      } else {
        enter = Math.max(enter, (toward > 0 ? low : high) / toward);
        leave = Math.min(leave, (toward > 0 ? high : low) / toward);
      }
    }
    return enter <= leave;
  }
}
