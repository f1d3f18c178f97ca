import type { Remove } from '../api.ts';

/** The main window and those that panels have popped out into. */
export class Windows {
  readonly #pages = new Map<Document, AbortController>();
  readonly #setUps = new Set<(page: Document, signal: AbortSignal) => void>();
  #lastUsed: Document = document;

  /** Where a dialog belongs. */
  get focused(): Document {
    return this.#pages.has(this.#lastUsed) ? this.#lastUsed : document;
  }

  add(page: Document): void {
    if (this.#pages.has(page)) return;
    const lifetime = new AbortController();
    this.#pages.set(page, lifetime);
    for (const setUp of this.#setUps) setUp(page, lifetime.signal);
    for (const type of ['keydown', 'pointerdown'])
      page.addEventListener(type, () => (this.#lastUsed = page), { capture: true, signal: lifetime.signal });
    if (page === document) return;
    page.defaultView!.addEventListener('pagehide', () => {
      lifetime.abort();
      this.#pages.delete(page);
    });
  }

  /** Runs for each window, now and as they open, and its `signal` tells when to undo it. */
  each(setUp: (page: Document, signal: AbortSignal) => void): Remove {
    const own = new AbortController();
    const run = (page: Document, signal: AbortSignal): void =>
      setUp(page, AbortSignal.any([signal, own.signal]));
    this.#setUps.add(run);
    for (const [page, { signal }] of this.#pages) run(page, signal);
    return () => {
      this.#setUps.delete(run);
      own.abort();
    };
  }

  readonly addStyles = (css: string): Remove =>
    this.each((page, signal) => {
      const style = page.head.appendChild(page.createElement('style'));
      style.textContent = css;
      signal.addEventListener('abort', () => style.remove());
    });
}
