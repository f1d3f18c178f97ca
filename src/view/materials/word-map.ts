export interface Keyed<Self> {
  readonly key: Int32Array;
  hash: number;
  next: Self | undefined;
}

const LEAST_BUCKETS = 64;

/** Finds items by a run of integers. Unlike a `Map` with text keys, it allocates nothing to look, add or delete. */
export class WordMap<Item extends Keyed<Item>> {
  size = 0;
  #buckets = bucketsOf<Item>(LEAST_BUCKETS);

  find(words: Int32Array, length: number): Item | undefined {
    const hash = hashOf(words, length);
    for (let item = this.#buckets[hash & (this.#buckets.length - 1)]; item; item = item.next) {
      const { key } = item;
      if (item.hash !== hash || key.length !== length) continue;
      let same = 0;
      while (same < length && key[same] === words[same]) same++;
      if (same === length) return item;
    }
    return undefined;
  }

  add(item: Item): void {
    if (++this.size > this.#buckets.length) {
      const old = this.#buckets;
      this.#buckets = bucketsOf(old.length * 4);
      for (let moved of old) {
        while (moved) {
          const next: Item | undefined = moved.next;
          this.#link(moved);
          moved = next;
        }
      }
    }
    item.hash = hashOf(item.key, item.key.length);
    this.#link(item);
  }

  delete(item: Item): void {
    const at = item.hash & (this.#buckets.length - 1);
    let before = this.#buckets[at]!;
    if (before === item) this.#buckets[at] = item.next;
    else {
      while (before.next !== item) before = before.next!;
      before.next = item.next;
    }
    this.size--;
  }

  clear(): void {
    this.size = 0;
    this.#buckets = bucketsOf(LEAST_BUCKETS);
  }

  #link(item: Item): void {
    const at = item.hash & (this.#buckets.length - 1);
    item.next = this.#buckets[at];
    this.#buckets[at] = item;
  }
}

function bucketsOf<Item>(length: number): (Item | undefined)[] {
  return Array.from({ length }, () => undefined);
}

/** Of 30 bits, which no engine boxes. */
function hashOf(words: Int32Array, length: number): number {
  let hash = 0;
  for (let i = 0; i < length; i++) {
    hash = Math.imul(hash ^ words[i]!, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash & 0x3fffffff;
}
