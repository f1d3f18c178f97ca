import type { Clock } from './clock.ts';

interface Timer {
  readonly at: number;
  readonly callback: () => void;
}

/** Time that passes only when it is told to. */
export class MemoryClock implements Clock {
  #now = 0;
  /** Soonest first. */
  #timers: Timer[] = [];

  now(): number {
    return this.#now;
  }

  after(delayMs: number, callback: () => void): () => void {
    const timer = { at: this.#now + Math.max(0, delayMs), callback };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return () => void (this.#timers = this.#timers.filter((other) => other !== timer));
  }

  /** Lets time pass, running each timer at its moment. */
  advance(ms: number): void {
    const end = this.#now + ms;
    while (this.#timers.length > 0 && this.#timers[0]!.at <= end) {
      const { at, callback } = this.#timers.shift()!;
      this.#now = Math.max(this.#now, at);
      callback();
    }
    this.#now = Math.max(this.#now, end);
  }

  /** Lets time pass with no timer running, as a busy thread does. */
  stall(ms: number): void {
    this.#now += ms;
  }
}
