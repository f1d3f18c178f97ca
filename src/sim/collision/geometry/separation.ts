import { CORNER, type Convex } from './convex.ts';
import { NOISE } from './tolerance.ts';

/** How two shapes lie: the distance between them, which is negative where they overlap, and the way from one to the other. */
export class Gap {
  distance = 0;
  x = 0;
  y = 0;

  /** Measures from `a` to `b`, whose origin is at (x, y) from that of `a`. Of two sharp corners, it may understate a distance. */
  measure(a: Convex, b: Convex, x: number, y: number): number {
    const radius = a.radius + b.radius;
    if (a.aligned && b.aligned) {
      this.#betweenBounds(a, b, x, y, radius > 0);
    } else {
      this.distance = -Infinity;
      this.#pastFaces(a, b, x, y, 1);
      this.#pastFaces(b, a, -x, -y, -1);
      // Faces alone miss a rounded corner, and two cores that lie along one line.
      const thin = a.end <= 2 * CORNER && b.end <= 2 * CORNER;
      if ((radius > 0 || thin) && this.distance > -NOISE) this.#betweenCores(a, b, x, y);
    }
    return (this.distance -= radius);
  }

  #betweenBounds(a: Convex, b: Convex, x: number, y: number, round: boolean): void {
    const right = b.minX + x - a.maxX;
    const left = a.minX - x - b.maxX;
    const above = b.minY + y - a.maxY;
    const below = a.minY - y - b.maxY;
    const gapX = right >= left ? right : left;
    const gapY = above >= below ? above : below;
    const signX = right >= left ? 1 : -1;
    const signY = above >= below ? 1 : -1;
    if (round && gapX > NOISE && gapY > NOISE) {
      const distance = (this.distance = Math.sqrt(gapX * gapX + gapY * gapY));
      this.x = (signX * gapX) / distance;
      this.y = (signY * gapY) / distance;
    } else {
      this.distance = gapX > gapY ? gapX : gapY;
      this.x = gapX > gapY ? signX : 0;
      this.y = gapX > gapY ? 0 : signY;
    }
  }

  /** Keeps the face of `a` that `b` is furthest in front of. */
  #pastFaces({ corners, end }: Convex, b: Convex, x: number, y: number, sign: number): void {
    for (let i = 0; i < end && end > CORNER; i += CORNER) {
      const normalX = corners[i + 2]!;
      const normalY = corners[i + 3]!;
      const distance =
        (x - corners[i]!) * normalX + (y - corners[i + 1]!) * normalY - b.reach(-normalX, -normalY);
      if (distance > this.distance) {
        this.distance = distance;
        this.x = sign * normalX;
        this.y = sign * normalY;
      }
    }
  }

  #betweenCores(a: Convex, b: Convex, x: number, y: number): void {
    const { distance, x: faceX, y: faceY } = this;
    this.distance = Infinity;
    this.#nearestToEdges(a, b, x, y, 1);
    this.#nearestToEdges(b, a, -x, -y, -1);
    const apart = Math.sqrt(this.distance);
    // Where a face is as near, its normal is the more exact.
    const corner = apart > distance + NOISE && apart > NOISE;
    this.distance = corner ? apart : distance;
    this.x = corner ? this.x / apart : faceX;
    this.y = corner ? this.y / apart : faceY;
  }

  /** Keeps the shortest way from an edge of `a` to a corner of `b`, with its length squared. */
  #nearestToEdges({ corners, end }: Convex, b: Convex, x: number, y: number, sign: number): void {
    for (let i = 0; i < end && end > CORNER; i += CORNER) {
      const next = i + CORNER < end ? i + CORNER : 0;
      const edgeX = corners[next]! - corners[i]!;
      const edgeY = corners[next + 1]! - corners[i + 1]!;
      const scale = 1 / (edgeX * edgeX + edgeY * edgeY);
      for (let k = 0; k < b.end; k += CORNER) {
        const toX = b.corners[k]! + x - corners[i]!;
        const toY = b.corners[k + 1]! + y - corners[i + 1]!;
        const share = Math.min(1, Math.max(0, (toX * edgeX + toY * edgeY) * scale));
        const wayX = toX - share * edgeX;
        const wayY = toY - share * edgeY;
        const squared = wayX * wayX + wayY * wayY;
        if (squared < this.distance) {
          this.distance = squared;
          this.x = sign * wayX;
          this.y = sign * wayY;
        }
      }
    }
  }
}
