import type { HeldSeat } from '../../online/index.ts';

/**
 * Carries a seat through a reload. It is stored only while the page is hidden, since a tab that is duplicated gets a
 * copy of the storage, and would take the seat from the first.
 */
export class TabSeat {
  readonly #key: string;

  constructor(projectId: string, held: () => HeldSeat | undefined, signal: AbortSignal) {
    // Frames of one origin share the tab's storage.
    this.#key = `tickwright seat ${projectId} ${window.name}`;
    const store = (): void => this.#write(held());
    const clear = (): void => held() && this.#write(undefined);
    // A phone may end a hidden page with no further event.
    document.addEventListener('visibilitychange', () => (document.hidden ? store() : clear()), { signal });
    addEventListener('pagehide', store, { signal });
    addEventListener('pageshow', clear, { signal });
  }

  take(): HeldSeat | undefined {
    try {
      const seat = JSON.parse(sessionStorage.getItem(this.#key) ?? 'null') as HeldSeat | null;
      sessionStorage.removeItem(this.#key);
      return seat ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** With no seat held, one that a reload has not yet claimed is left there. */
  #write(seat: HeldSeat | undefined): void {
    try {
      if (seat) sessionStorage.setItem(this.#key, JSON.stringify(seat));
      else if (!document.hidden) sessionStorage.removeItem(this.#key);
    } catch {
      // A sandboxed frame has no storage, and joins anew after a reload.
    }
  }
}
