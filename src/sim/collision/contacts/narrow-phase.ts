import { Touch } from '../geometry/manifold.ts';
import { Gap } from '../geometry/separation.ts';
import { NOISE, TOUCH } from '../geometry/tolerance.ts';
import { Nearby, Piece } from '../space/nearby.ts';
import { DYNAMIC, type Part } from '../space/part.ts';
import { Probe } from '../space/probe.ts';
import type { Space } from '../space/space.ts';

/** Goes through the places where two colliders are in contact. Solids only have to touch; a trigger has to be entered. */
export class NarrowPhase {
  /** The one that is convex, which `gap` leads from, and the other. */
  a!: Part;
  b!: Part;
  readonly gap: Gap = new Gap();
  readonly touch: Touch = new Touch();
  readonly #own = new Piece();
  readonly #nearby = new Nearby();
  readonly #probe = new Probe();
  #next = 0;

  /** The order of the two makes no difference. Two terrains never touch. */
  begin(space: Space, one: Part, other: Part): void {
    const inOrder = !one.terrain && (other.terrain !== undefined || one.slot < other.slot);
    const a = (this.a = inOrder ? one : other);
    const b = (this.b = inOrder ? other : one);
    this.#nearby.count = this.#next = 0;
    if (a.terrain) return;
    const { x, y } = this.#own.of(space, a);
    if (b.terrain) this.#probe.aroundShape(a.convex, x, y);
    // Only a dynamic body is pushed by the normals, which the inner edges of filled pieces would spoil.
    this.#nearby.add(space, b, this.#probe, a.trigger || b.trigger || a.role !== DYNAMIC);
  }

  /** Puts the next contact in `gap` and `touch`, if there is one. */
  next(): boolean {
    const { a, b, gap } = this;
    const own = this.#own;
    const trigger = a.trigger || b.trigger;
    while (this.#next < this.#nearby.count) {
      const piece = this.#nearby.pieces[this.#next++]!;
      const distance = gap.measure(a.convex, piece.convex, piece.x - own.x, piece.y - own.y);
      if (distance > (trigger ? -TOUCH : TOUCH)) continue;
      if (!trigger) {
        if (piece.sided && piece.outward(gap.x, gap.y) > -NOISE) continue;
        if (piece.oneWay && (distance < -TOUCH || !b.facesUp(-gap.x, -gap.y))) continue;
        if (a.oneWay && (distance < -TOUCH || !a.facesUp(gap.x, gap.y))) continue;
      }
      if (this.touch.find(a.convex, own, piece.convex, piece, gap)) return true;
    }
    return false;
  }
}
