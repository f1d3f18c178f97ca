import { Runs, SlotSet } from '../../core/ecs/index.ts';
import { grown } from '../render/index.ts';
import { IDENTITY, MATRIX } from './affine.ts';
import type { Locals } from './locals.ts';
import { runsOfBoth } from './slot-sets.ts';

// Each link is a slot plus one, so that a new array holds none.
const ABOVE = 0;
const FIRST = 1;
const PREVIOUS = 2;
const NEXT = 3;

/**
 * World matrices, each worked out when it is first asked for and kept until it or an ancestor changes.
 * Only known entities are linked to their parents, so a change never visits one that nothing asked for.
 */
export class Tree {
  /** An affine matrix for each slot. */
  matrices: Float64Array = new Float64Array(0);
  /** Gains each slot whose matrix is forgotten. */
  readonly forgotten: SlotSet = new SlotSet();
  /** The same, for another reader. */
  readonly undrained: SlotSet = new SlotSet();
  readonly #locals: Locals;
  readonly #known = new SlotSet();
  #links: Int32Array = new Int32Array(0);
  readonly #stack: number[] = [];
  readonly #runs = new Runs();

  constructor(locals: Locals) {
    this.#locals = locals;
  }

  /** Fills in `matrices`, which it may replace, at a living slot. */
  resolve(slot: number): void {
    const locals = this.#locals;
    const chain = this.#stack;
    let depth = 0;
    let above = slot;
    for (; above >= 0 && this.#known.add(above); above = locals.parentOf(above)) {
      if (above * 4 >= this.#links.length) this.#grow(above + 1);
      chain[depth++] = above;
    }
    const { matrices } = this;
    const links = this.#links;
    while (depth > 0) {
      const below = chain[--depth]!;
      const next = above < 0 ? 0 : links[above * 4 + FIRST]!;
      links[below * 4 + ABOVE] = above + 1;
      links[below * 4 + FIRST] = links[below * 4 + PREVIOUS] = 0;
      links[below * 4 + NEXT] = next;
      if (next > 0) links[(next - 1) * 4 + PREVIOUS] = below + 1;
      if (above >= 0) links[above * 4 + FIRST] = below + 1;
      locals.place(
        below,
        above < 0 ? IDENTITY : matrices,
        Math.max(above, 0) * MATRIX,
        matrices,
        below * MATRIX,
      );
      above = below;
    }
  }

  /** Forgets these slots' matrices, and their descendants'. */
  forget(slots: SlotSet): void {
    const { bounds, length } = runsOfBoth(slots, this.#known, this.#runs);
    for (let run = 0; run < length; run += 2) {
      for (let slot = bounds[run]!, end = bounds[run + 1]!; slot < end; slot++)
        if (this.#known.has(slot)) this.#forgetBranch(slot);
    }
  }

  #forgetBranch(top: number): void {
    const links = this.#links;
    const above = links[top * 4 + ABOVE]!;
    const previous = links[top * 4 + PREVIOUS]!;
    const next = links[top * 4 + NEXT]!;
    if (next > 0) links[(next - 1) * 4 + PREVIOUS] = previous;
    if (previous > 0) links[(previous - 1) * 4 + NEXT] = next;
    else if (above > 0) links[(above - 1) * 4 + FIRST] = next;

    const stack = this.#stack;
    stack[0] = top;
    for (let count = 1; count > 0;) {
      const slot = stack[--count]!;
      this.#known.delete(slot);
      this.forgotten.add(slot);
      this.undrained.add(slot);
      for (let child = links[slot * 4 + FIRST]!; child > 0; child = links[(child - 1) * 4 + NEXT]!)
        stack[count++] = child - 1;
    }
  }

  #grow(slots: number): void {
    this.#links = grown(this.#links, slots * 4);
    this.matrices = grown(this.matrices, (this.#links.length / 4) * MATRIX);
  }
}
