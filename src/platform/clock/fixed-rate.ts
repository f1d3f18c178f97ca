import { fail } from '../../core/errors/index.ts';
import type { Clock } from './clock.ts';

export interface FixedRateOptions {
  /** Beats a second. */
  rate: number;
  /** The most beats that run back to back after a stall. Older ones are skipped. By default, a quarter of a second's. */
  maxCatchUp?: number;
  onSkip?: (beats: number) => void;
}

/**
 * Calls `beat` at a fixed rate, until the function that it returns is called. Beat n is due n periods after the
 * start, however late the others ran, so slow beats and late timers never add up to drift. `dueMs` is that time.
 */
export function atFixedRate(
  clock: Clock,
  { rate, maxCatchUp = Math.ceil(rate / 4), onSkip }: FixedRateOptions,
  beat: (dueMs: number) => void,
): () => void {
  if (!(rate > 0 && rate < Infinity && Number.isInteger(maxCatchUp) && maxCatchUp >= 1)) {
    fail(
      'clock-rate-invalid',
      `A clock can't beat ${rate} times a second and catch up ${maxCatchUp} at once.`,
      'Give a finite rate above 0, and a whole maxCatchUp of 1 or more.',
    );
  }
  const start = clock.now();
  const dueAt = (count: number): number => start + (count * 1000) / rate;
  let done = 0;
  let stopped = false;
  let cancel = clock.after(1000 / rate, wake);

  function wake(): void {
    // Counted once, so that beats which take longer than a period still leave room for I/O. The nudge absorbs rounding.
    const due = Math.floor(((clock.now() - start) * rate) / 1000 + 1e-6);
    const skipped = due - done - maxCatchUp;
    try {
      if (skipped > 0) {
        done += skipped;
        onSkip?.(skipped);
      }
      while (done < due) {
        if (stopped) return;
        beat(dueAt(++done));
      }
    } finally {
      if (!stopped) cancel = clock.after(Math.max(0, dueAt(done + 1) - clock.now()), wake);
    }
  }

  return () => {
    stopped = true;
    cancel();
  };
}
