/** Shifting a long list is quick, but not thousands of times over. Past a limit that starts here, it is sorted again instead. */
const MOST_SHIFTS = 32;

/** The ids of one parent's children, in the file's order. */
export class Siblings {
  readonly #compare: (a: string, b: string) => number;
  /** A set during a long run of changes that nobody has looked at. */
  #ids: string[] | Set<string> = [];
  #shifts = 0;

  constructor(compare: (a: string, b: string) => number) {
    this.#compare = compare;
  }

  get ids(): readonly string[] {
    if (this.#ids instanceof Set) this.#ids = [...this.#ids].sort(this.#compare);
    this.#shifts = 0;
    return this.#ids;
  }

  /** For one that is later in the file than all the others. */
  append(id: string): void {
    (this.ids as string[]).push(id);
  }

  add(id: string): void {
    const ids = this.#forChange();
    if (ids instanceof Set) ids.add(id);
    else ids.splice(this.#placeIn(ids, id), 0, id);
  }

  delete(id: string): void {
    const ids = this.#forChange();
    if (ids instanceof Set) ids.delete(id);
    else ids.splice(this.#placeIn(ids, id), 1);
  }

  indexOf(id: string): number {
    return this.#placeIn(this.ids, id);
  }

  #forChange(): string[] | Set<string> {
    // Sorting passes over the list, so a longer list puts up with more shifts.
    if (Array.isArray(this.#ids) && ++this.#shifts > MOST_SHIFTS + this.#ids.length / MOST_SHIFTS)
      this.#ids = new Set(this.#ids);
    return this.#ids;
  }

  #placeIn(ids: readonly string[], id: string): number {
    return firstWhere(ids, (other) => this.#compare(other, id) >= 0);
  }
}

/** By halving. If `test` doesn't fail and then hold along the list, the answer is still some place in it. */
export function firstWhere(ids: readonly string[], test: (id: string) => boolean): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(ids[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}
