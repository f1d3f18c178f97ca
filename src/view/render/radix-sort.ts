import { grown } from './arrays.ts';

const MOST_DIGIT_BITS = 11;

/** Orders items, which are the numbers below a count, by one key after another. Equal keys keep their order. */
export class RadixSort {
  order: Int32Array = new Int32Array(0);
  #spare: Int32Array = new Int32Array(0);
  #count = 0;
  readonly #offsets = new Int32Array(1 << MOST_DIGIT_BITS);

  reset(count: number): void {
    const order = (this.order = grown(this.order, count));
    this.#spare = grown(this.#spare, count);
    this.#count = count;
    for (let item = 0; item < count; item++) order[item] = item;
  }

  /** A key below `lowest` counts as that. The fewer bits the keys span, the fewer passes they take. */
  sortBy(keys: Int32Array, lowest: number, highest: number): void {
    const bits = highest > lowest ? 32 - Math.clz32(highest - lowest) : 0;
    const digitBits = Math.ceil(bits / Math.ceil(bits / MOST_DIGIT_BITS));
    for (let shift = 0; shift < bits; shift += digitBits) {
      const mask = (1 << digitBits) - 1;
      countDigits(keys, lowest, shift, mask, this.#offsets, this.#count);
      scatter(keys, lowest, shift, mask, this.#offsets, this.order, this.#spare, this.#count);
      [this.order, this.#spare] = [this.#spare, this.order];
    }
  }
}

function digitOf(key: number, lowest: number, shift: number, mask: number): number {
  return ((key > lowest ? key - lowest : 0) >>> shift) & mask;
}

/** Leaves in `offsets` where each digit's items begin. */
function countDigits(
  keys: Int32Array,
  lowest: number,
  shift: number,
  mask: number,
  offsets: Int32Array,
  count: number,
): void {
  offsets.fill(0, 0, mask + 1);
  for (let item = 0; item < count; item++) offsets[digitOf(keys[item]!, lowest, shift, mask)]!++;
  for (let digit = 0, total = 0; digit <= mask; digit++) {
    const size = offsets[digit]!;
    offsets[digit] = total;
    total += size;
  }
}

function scatter(
  keys: Int32Array,
  lowest: number,
  shift: number,
  mask: number,
  offsets: Int32Array,
  from: Int32Array,
  to: Int32Array,
  count: number,
): void {
  for (let i = 0; i < count; i++) {
    const item = from[i]!;
    to[offsets[digitOf(keys[item]!, lowest, shift, mask)]!++] = item;
  }
}
