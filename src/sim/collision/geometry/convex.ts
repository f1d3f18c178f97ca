import type { Mat2d, Vec2 } from '../../../core/math/index.ts';

/** A corner's x and y, then the outward normal of the edge that starts there. */
export const CORNER = 4;

/** All that is within `radius` of a point, a segment or a convex polygon: its core. It lies about an origin of its own. */
export class Convex {
  /** Anticlockwise, in its first `end` numbers. It starts with a fraction so that it always holds floats. */
  readonly corners: number[] = [0.5];
  end = 0;
  radius = 0;
  /** The core's bounds. */
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;
  /** The core fills its bounds, as a circle's, an upright capsule's and an unturned box's do. */
  aligned = true;

  /** Takes the points through the matrix, leaving out its translation. */
  set(points: readonly Readonly<Vec2>[], radius: number, { a, b, c, d }: Readonly<Mat2d>): this {
    const { corners } = this;
    const count = points.length;
    const mirrored = a * d - b * c < 0;
    const end = (this.end = count * CORNER);
    while (corners.length < end) corners.push(0);
    this.radius = radius;
    this.minX = this.minY = Infinity;
    this.maxX = this.maxY = -Infinity;
    for (let i = 0; i < count; i++) {
      const point = points[mirrored ? count - 1 - i : i]!;
      const x = (corners[i * CORNER] = a * point.x + c * point.y);
      const y = (corners[i * CORNER + 1] = b * point.x + d * point.y);
      this.minX = Math.min(this.minX, x);
      this.minY = Math.min(this.minY, y);
      this.maxX = Math.max(this.maxX, x);
      this.maxY = Math.max(this.maxY, y);
    }
    this.aligned = true;
    for (let i = 0; i < end && count > 1; i += CORNER) {
      const next = (i + CORNER) % end;
      const dx = corners[next]! - corners[i]!;
      const dy = corners[next + 1]! - corners[i + 1]!;
      const length = Math.sqrt(dx * dx + dy * dy);
      corners[i + 2] = dy / length;
      corners[i + 3] = -dx / length;
      if (dx !== 0 && dy !== 0) this.aligned = false;
    }
    return this;
  }

  /** How far its core reaches in a direction. */
  reach(x: number, y: number): number {
    const { corners, end } = this;
    let furthest = -Infinity;
    for (let i = 0; i < end; i += CORNER) {
      const along = corners[i]! * x + corners[i + 1]! * y;
      if (along > furthest) furthest = along;
    }
    return furthest;
  }
}
