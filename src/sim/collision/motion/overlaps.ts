import { Gap } from '../geometry/separation.ts';
import { GRAZE, NOISE } from '../geometry/tolerance.ts';
import { Blow, MOST_SLIDES, type Mover } from './mover.ts';

/** A one-way collider lifts what has sunk into it by no more than this share of its height, as under a rising platform. */
const LIP = 0.25;
/** Less than this share of its size is what the pushes in a narrow wedge leave over. */
const STUCK = 0.05;

/** Pushes a mover out of what was put on it, or has moved into it. The pushes are swept, so none forces it through a wall. */
export class Overlaps {
  readonly #push = new Blow();
  readonly #lip = new Blow();
  readonly #gap = new Gap();

  /** `lifts` says whether a one-way collider counts. `pushed` hears of each push before it is made. Returns whether it is free. */
  resolve(mover: Mover, lifts: (lip: Blow) => boolean, pushed?: (blow: Blow) => void): boolean {
    const { hitsBodies } = mover;
    const push = this.#push;
    mover.hitsBodies = false;
    let pushes = 0;
    for (; pushes <= MOST_SLIDES && this.#findDeepest(mover, lifts); pushes++) {
      mover.report(push);
      pushed?.(push);
      mover.slide(push.x * push.distance, push.y * push.distance);
    }
    mover.hitsBodies = hitsBodies;
    return pushes <= MOST_SLIDES || push.distance < STUCK * Math.min(mover.width, mover.height);
  }

  #findDeepest(mover: Mover, lifts: (lip: Blow) => boolean): boolean {
    const { pieces, count } = mover.near(0, 0, 0);
    const gap = this.#gap;
    const push = this.#push;
    let best = 0;
    for (let i = 0; i < count; i++) {
      const piece = pieces[i]!;
      for (let k = 0; k < mover.parts.length; k++) {
        const part = mover.parts[k]!;
        if (!mover.isBlocked(part, piece)) continue;
        const { x, y } = mover.placed(part);
        const depth = -gap.measure(part.convex, piece.convex, piece.x - x, piece.y - y);
        if (depth <= GRAZE / 4) continue;
        if (piece.oneWay) {
          if (depth > LIP * mover.height || !piece.part.facesUp(-gap.x, -gap.y)) continue;
          this.#lip.set(part, piece, depth, -gap.x, -gap.y);
          if (!lifts(this.#lip)) continue;
        }
        const inward = piece.sided ? piece.outward(gap.x, gap.y) : -1;
        if (inward < NOISE) {
          if (depth <= best) continue;
          best = depth;
          push.set(part, piece, depth, -gap.x, -gap.y);
        } else if (inward > 1 - NOISE && best <= 0) {
          // The short way leads into the solid, so it goes the long way, if no other edge offers a better one.
          const across = part.convex.reach(gap.x, gap.y) + part.convex.reach(-gap.x, -gap.y);
          best = -1;
          push.set(part, piece, across + 2 * part.convex.radius - depth, gap.x, gap.y);
        }
      }
    }
    return best !== 0;
  }
}
