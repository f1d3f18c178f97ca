const NOTHING: ReadonlySet<never> = new Set();

/** Sets by key. A key whose set empties is forgotten. */
export class Multimap<Key, Item> {
  readonly #sets = new Map<Key, Set<Item>>();

  get(key: Key): ReadonlySet<Item> {
    return this.#sets.get(key) ?? NOTHING;
  }

  add(key: Key, item: Item): void {
    this.#sets.set(key, (this.#sets.get(key) ?? new Set<Item>()).add(item));
  }

  delete(key: Key, item: Item): void {
    const set = this.#sets.get(key);
    if (set?.delete(item) && set.size === 0) this.#sets.delete(key);
  }
}
