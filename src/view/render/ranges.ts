/** Hands out ranges of a line of cells, and joins those that come back with their free neighbours. */
export class Ranges {
  /** One past the last cell in use. */
  end = 0;
  used = 0;
  /** The free ranges below `end`, each under both of its bounds. */
  readonly #endByStart = new Map<number, number>();
  readonly #startByEnd = new Map<number, number>();
  /** No free range is longer. */
  #longest = 0;

  take(size: number): number {
    this.used += size;
    if (size <= this.#longest) {
      let longest = 0;
      for (const [start, end] of this.#endByStart) {
        longest = Math.max(longest, end - start);
        if (end - start < size) continue;
        this.#close(start, end);
        if (start + size < end) this.#open(start + size, end);
        return start;
      }
      this.#longest = longest;
    }
    return (this.end += size) - size;
  }

  give(first: number, size: number): void {
    const start = this.#startByEnd.get(first) ?? first;
    const end = this.#endByStart.get(first + size) ?? first + size;
    this.used -= size;
    this.#close(start, first);
    this.#close(first + size, end);
    if (end === this.end) this.end = start;
    else this.#open(start, end);
  }

  #open(start: number, end: number): void {
    this.#endByStart.set(start, end);
    this.#startByEnd.set(end, start);
    this.#longest = Math.max(this.#longest, end - start);
  }

  #close(start: number, end: number): void {
    this.#endByStart.delete(start);
    this.#startByEnd.delete(end);
  }
}
