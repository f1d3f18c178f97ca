import type { Vec2 } from '../../../core/math/index.ts';
import { CORNER, type Convex } from './convex.ts';
import type { Gap } from './separation.ts';
import { TOUCH } from './tolerance.ts';

/** A shape's nearest corners to the other, and the whole shape, as ranges across the normal. */
class Facing {
  from = 0;
  to = 0;
  least = 0;
  most = 0;
  /** How far along the normal those corners are. */
  reach = 0;

  find(shape: Convex, { x, y }: Gap, sign: number, shift: number): void {
    const { corners, end } = shape;
    const reach = (this.reach = shape.reach(sign * x, sign * y));
    let from = Infinity;
    let to = -Infinity;
    let least = Infinity;
    let most = -Infinity;
    for (let i = 0; i < end; i += CORNER) {
      const across = corners[i + 1]! * x - corners[i]! * y + shift;
      least = Math.min(least, across);
      most = Math.max(most, across);
      if (sign * (corners[i]! * x + corners[i + 1]! * y) < reach - TOUCH) continue;
      from = Math.min(from, across);
      to = Math.max(to, across);
    }
    this.from = from;
    this.to = to;
    this.least = least - shape.radius;
    this.most = most + shape.radius;
  }
}

/** Where two shapes meet: a point, or the two ends of a stretch where faces lie together. It is midway between their surfaces. */
export class Touch {
  /** The middle, in the world. */
  x = 0;
  y = 0;
  /** How far it runs each way from there, across the normal. */
  spread = 0;
  readonly #first = new Facing();
  readonly #second = new Facing();

  /** Takes the shapes that `gap` was measured between, and their origins. Returns false if only the tips of two corners meet, which is no contact. */
  find(a: Convex, atA: Readonly<Vec2>, b: Convex, atB: Readonly<Vec2>, gap: Gap): boolean {
    const first = this.#first;
    const second = this.#second;
    first.find(a, gap, 1, 0);
    second.find(b, gap, -1, (atB.y - atA.y) * gap.x - (atB.x - atA.x) * gap.y);
    const from = Math.max(first.from, second.from);
    const to = Math.min(first.to, second.to);
    const along = first.reach + a.radius + gap.distance / 2;
    const across = (from + to) / 2;
    this.x = atA.x + along * gap.x - across * gap.y;
    this.y = atA.y + along * gap.y + across * gap.x;
    this.spread = Math.max(0, (to - from) / 2);
    return gap.distance < -TOUCH || Math.min(first.most - second.least, second.most - first.least) > TOUCH;
  }
}
