import type { Gap } from '../geometry/separation.ts';
import type { Touch } from '../geometry/manifold.ts';
import { Ids, withRoom } from '../space/lists.ts';
import type { Part } from '../space/part.ts';

// A row's numbers.
export const NORMAL = 0;
export const POINT = 2;
export const SPEED = 4;
/** Infinite where the two only met on the way, and may have parted since. */
export const DISTANCE = 5;
export const ROW = 6;

const DIGIT_BITS = 8;
const DIGITS = 1 << DIGIT_BITS;

/** The contacts of one step. A pair of colliders may have several. */
export class ContactList {
  /** The colliders' slots. The first is the lower, and the normal points away from it. */
  readonly first: Ids = new Ids();
  readonly second: Ids = new Ids();
  rows: Float64Array = new Float64Array(0);
  /** After `sort`, the contacts by their slots, and within a pair as they were added. */
  order: Int32Array = new Int32Array(0);
  #spare: Int32Array = new Int32Array(0);
  readonly #starts = new Int32Array(DIGITS + 1);

  get count(): number {
    return this.first.count;
  }

  clear(): void {
    this.first.count = this.second.count = 0;
  }

  /** `gap` leads from `a` to `b`, and `touch` is in the world. Returns where its row starts. */
  add(a: Part, b: Part, gap: Gap, touch: Touch): number {
    const at = this.count * ROW;
    const rows = (this.rows = withRoom(this.rows, at + ROW));
    const sign = a.slot < b.slot ? 1 : -1;
    this.first.push(sign > 0 ? a.slot : b.slot);
    this.second.push(sign > 0 ? b.slot : a.slot);
    rows[at + NORMAL] = sign * gap.x + 0;
    rows[at + NORMAL + 1] = sign * gap.y + 0;
    rows[at + POINT] = touch.x;
    rows[at + POINT + 1] = touch.y;
    rows[at + SPEED] = 0;
    rows[at + DISTANCE] = gap.distance;
    return at;
  }

  /** The trees give pairs in an order that depends on their history, which no result may. */
  sort(slots: number): void {
    const { count } = this;
    this.order = withRoom(this.order, count);
    this.#spare = withRoom(this.#spare, count);
    for (let i = 0; i < count; i++) this.order[i] = i;
    if (count < 2) return;
    for (let shift = 0; slots >> shift > 0; shift += DIGIT_BITS) this.#sortBy(this.second.items, shift);
    for (let shift = 0; slots >> shift > 0; shift += DIGIT_BITS) this.#sortBy(this.first.items, shift);
  }

  #sortBy(keys: Int32Array, shift: number): void {
    const { count, order } = this;
    const sorted = this.#spare;
    const starts = this.#starts.fill(0);
    for (let i = 0; i < count; i++) starts[((keys[i]! >> shift) & (DIGITS - 1)) + 1]!++;
    for (let digit = 1; digit < DIGITS; digit++) starts[digit]! += starts[digit - 1]!;
    for (let i = 0; i < count; i++) sorted[starts[(keys[order[i]!]! >> shift) & (DIGITS - 1)]!++] = order[i]!;
    this.order = sorted;
    this.#spare = order;
  }
}
