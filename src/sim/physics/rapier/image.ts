const PAGE_WORDS = 4096;

/**
 * A copy of WebAssembly memory, which is exact by construction where Rapier's own serialiser is not. It shares
 * each page that hasn't changed with an earlier image, so static geometry and resting bodies are copied once.
 */
export class Image {
  /** Of the memory, in words. */
  readonly length: number;
  /** The size of the pages that it was the first to hold. */
  readonly byteLength: number = 0;
  readonly #start: number;
  readonly #pages: Int32Array[] = [];

  /** Below `start` lies the stack, which holds nothing between calls. */
  constructor(words: Int32Array, start: number, earlier: Image | undefined) {
    this.length = words.length;
    this.#start = start;
    for (let at = start; at < words.length; at += PAGE_WORDS) {
      let page = earlier && earlier.#pages[this.#pages.length];
      if (!page || !holds(words, at, page)) {
        page = words.slice(at, at + PAGE_WORDS);
        this.byteLength += page.byteLength;
      }
      this.#pages.push(page);
    }
  }

  get pages(): readonly Int32Array[] {
    return this.#pages;
  }

  copyTo(words: Int32Array): void {
    this.#pages.forEach((page, index) => words.set(page, this.#start + index * PAGE_WORDS));
  }
}

function holds(words: Int32Array, start: number, page: Int32Array): boolean {
  for (let i = 0, at = start; i < page.length; i += 4, at += 4) {
    const low = (words[at]! ^ page[i]!) | (words[at + 1]! ^ page[i + 1]!);
    if (low | (words[at + 2]! ^ page[i + 2]!) | (words[at + 3]! ^ page[i + 3]!)) return false;
  }
  return true;
}
