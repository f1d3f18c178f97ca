/** A frame runs no more ticks than this, so a game that can't keep up slows down and doesn't seize. */
export const MAX_TICKS_PER_FRAME = 5;
/** A longer wait is a hidden tab, a sleep or a breakpoint, and none of it is simulated. */
const LONGEST_FRAME_MS = 1000;

/** Turns the times of frames into whole ticks and a fraction. */
export class Pacer {
  /**
   * How far the picture is from the tick before last towards the last. It starts halfway, so that on a
   * display at the tick rate, jitter in the timestamps never gives a frame two ticks or none.
   */
  alpha = 0.5;
  /** Seconds since the frame before, with long waits left out. */
  dt = 0;
  readonly #ticksPerMs: number;
  #lastMs: number | undefined;

  constructor(tickRate: number) {
    this.#ticksPerMs = tickRate / 1000;
  }

  /** Returns how many ticks the frame at `timeMs` should run. At a `speed` of 0, only `dt` moves. */
  advance(timeMs: number, speed = 1): number {
    const elapsed = timeMs - (this.#lastMs ?? timeMs);
    const counted = elapsed > 0 && elapsed <= LONGEST_FRAME_MS ? elapsed : 0;
    this.#lastMs = timeMs;
    this.dt = counted / 1000;
    const owed = this.alpha + counted * speed * this.#ticksPerMs;
    const ticks = Math.floor(owed);
    this.alpha = owed - ticks;
    return Math.min(ticks, MAX_TICKS_PER_FRAME);
  }

  /** The next frame counts no time as having passed. */
  skipGap(): void {
    this.#lastMs = undefined;
  }
}
