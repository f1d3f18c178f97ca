/** Time and timers, in ms. */
export interface Clock {
  /** Never goes back. Only differences mean anything. */
  now(): number;
  /** Calls back once, about `delayMs` from now. Returns what cancels it. */
  after(delayMs: number, callback: () => void): () => void;
}

/** The timers that browsers and Node share. */
export const systemClock: Clock = {
  now: () => performance.now(),
  after(delayMs, callback) {
    // Timers drop the fraction, and so would fire early.
    const timer = setTimeout(callback, Math.ceil(delayMs));
    return () => clearTimeout(timer);
  },
};
