const SLOT_BITS = 10;
const RETIRED = -1;

/**
 * A priority queue of whole numbers, for keys that aren't negative. Among equal keys the latest comes first, as a
 * rule, and always in an order that follows from the calls since `clear`.
 *
 * Searches push the same few keys over and over, so the heap holds one bucket for each key, and a small table finds
 * a key's bucket. A key that the table has forgotten just gets a second one.
 */
export class Queue {
  readonly #recent = new Int32Array(1 << SLOT_BITS);
  #keys = new Float64Array(256);
  /** Each bucket's latest entry, or -1. */
  #tops = new Int32Array(256);
  #heap = new Int32Array(256);
  #buckets = 0;
  #size = 0;
  /** Pairs of an item and the entry below it. Those that were popped make a list from `#spare`. */
  #entries = new Int32Array(1024);
  #used = 0;
  #spare = -1;

  clear(): void {
    this.#buckets = this.#size = this.#used = 0;
    this.#spare = -1;
  }

  push(item: number, key: number): void {
    const slot = Math.imul((key * 4096) | 0, 0x9e3779b1) >>> (32 - SLOT_BITS);
    let bucket = this.#recent[slot]!;
    if (bucket >= this.#buckets || this.#keys[bucket] !== key) {
      if (this.#buckets === this.#keys.length) this.#grow();
      bucket = this.#recent[slot] = this.#buckets++;
      this.#keys[bucket] = key;
      this.#raise(bucket);
    }
    let entry = this.#spare;
    if (entry >= 0) this.#spare = this.#entries[entry + 1]!;
    else {
      if (this.#used === this.#entries.length) this.#entries = doubled(this.#entries);
      entry = this.#used;
      this.#used += 2;
    }
    this.#entries[entry] = item;
    this.#entries[entry + 1] = this.#tops[bucket]!;
    this.#tops[bucket] = entry;
  }

  /** An item with the least key, or -1 if there is none. */
  pop(): number {
    while (this.#size > 0) {
      const bucket = this.#heap[0]!;
      const entry = this.#tops[bucket]!;
      if (entry >= 0) {
        const entries = this.#entries;
        this.#tops[bucket] = entries[entry + 1]!;
        entries[entry + 1] = this.#spare;
        this.#spare = entry;
        return entries[entry]!;
      }
      // Only now, since what was popped last is likely to push its own key again.
      this.#keys[bucket] = RETIRED;
      this.#sink(this.#heap[--this.#size]!);
    }
    return -1;
  }

  #grow(): void {
    this.#keys = doubled(this.#keys);
    this.#tops = doubled(this.#tops);
    this.#heap = doubled(this.#heap);
  }

  #raise(bucket: number): void {
    const heap = this.#heap;
    const keys = this.#keys;
    const key = keys[bucket]!;
    let at = this.#size++;
    for (let above = (at - 1) >> 1; at > 0 && keys[heap[above]!]! > key; above = (at - 1) >> 1) {
      heap[at] = heap[above]!;
      at = above;
    }
    heap[at] = bucket;
    this.#tops[bucket] = -1;
  }

  #sink(bucket: number): void {
    const heap = this.#heap;
    const keys = this.#keys;
    const size = this.#size;
    const key = keys[bucket]!;
    let at = 0;
    for (let below = 1; below < size; below = 2 * at + 1) {
      if (below + 1 < size && keys[heap[below + 1]!]! < keys[heap[below]!]!) below++;
      if (keys[heap[below]!]! >= key) break;
      heap[at] = heap[below]!;
      at = below;
    }
    heap[at] = bucket;
  }
}

function doubled<Numbers extends Int32Array | Float64Array>(numbers: Numbers): Numbers {
  const larger = new (numbers.constructor as new (length: number) => Numbers)(2 * numbers.length);
  larger.set(numbers);
  return larger;
}
