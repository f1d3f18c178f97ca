import { CORNER, type Convex } from './convex.ts';
import { Gap } from './separation.ts';
import { GRAZE, NOISE } from './tolerance.ts';

/** Faces take two or three, and a path that barely grazes a curve about thirty. */
const MOST_STEPS = 60;

/** Where a shape that moves in a straight line first meets another. */
export class Impact {
  /** At the moment of meeting, from the moving shape to the other. */
  readonly gap: Gap = new Gap();
  /** How far it goes. */
  distance = 0;
  /** How deep in it was at the start, or a negative number. */
  depth = 0;

  /**
   * Moves `a` along a unit direction towards `b`, whose origin is at (x, y) from its own. Moving along or out of `b` is no impact.
   * The gap is a convex function of the distance gone, so Newton's method closes on it and can never step past.
   */
  find(a: Convex, b: Convex, x: number, y: number, towardX: number, towardY: number, reach: number): boolean {
    const { gap } = this;
    const ray = a.end === CORNER && a.radius === 0;
    const enough = ray ? NOISE : -GRAZE / 2;
    let gone = 0;
    this.depth = -gap.measure(a, b, x, y);
    // A ray that starts on a line has no side to come from.
    if (ray && b.radius === 0 && b.end === 2 * CORNER && gap.distance <= NOISE) return false;
    for (let step = 0; step < MOST_STEPS; step++) {
      const { x: normalX, y: normalY } = gap;
      const closing = towardX * normalX + towardY * normalY;
      if (closing <= NOISE) return false;
      this.distance = Math.max(0, gone + gap.distance / closing);
      if (gap.distance <= enough) return this.#arrive(reach);
      gone += (gap.distance + (ray ? 0 : GRAZE)) / closing;
      if (gone > reach + GRAZE) return false;
      if (gap.measure(a, b, x - towardX * gone, y - towardY * gone) > enough) continue;
      if (ray && b.radius === 0) {
        // On the surface itself, the normal could be that of either side.
        gap.x = normalX;
        gap.y = normalY;
      }
      // On a face the last estimate stands, which is exact where one from inside would be rounded.
      if (gap.x === normalX && gap.y === normalY) return this.#arrive(reach);
    }
    return false;
  }

  #arrive(reach: number): boolean {
    this.gap.distance = 0;
    return this.distance <= reach;
  }
}
