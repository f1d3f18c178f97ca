import type { Link } from '../../net/transport/index.ts';
import type { Clock } from '../../platform/clock/index.ts';

/** How long the network's work may wait for a frame, in ms. */
const PATIENCE_MS = 50;

/** Keeps the network's work going while there are no frames: before the view has started, and in a hidden tab. */
export class Heartbeat {
  readonly #clock: Clock;
  readonly #work: (nowMs: number) => void;
  #latest = -Infinity;
  #workedAt = -Infinity;
  #cancel: (() => void) | undefined;

  constructor(clock: Clock, work: (nowMs: number) => void) {
    this.#clock = clock;
    this.#work = work;
    this.#schedule();
  }

  /** A frame's time may be earlier than the clock's last, and a connection's must never go back. */
  now(timeMs: number = this.#clock.now()): number {
    return (this.#latest = Math.max(this.#latest, timeMs));
  }

  /** A frame is about to do the work itself, at the time that this returns. On a busy machine its own may be long past. */
  noteFrame(frameMs: number): number {
    this.#workedAt = this.#clock.now();
    return this.now(Math.max(frameMs, this.#workedAt - PATIENCE_MS));
  }

  /** A hidden tab's timers may slow to one a minute, but its messages still arrive. Call it once the link has its listener. */
  watch(link: Link): void {
    const { onMessage } = link;
    link.onMessage = (bytes) => {
      onMessage?.(bytes);
      this.#beat();
    };
  }

  stop(): void {
    this.#cancel?.();
    this.#cancel = undefined;
  }

  #schedule(): void {
    this.#cancel = this.#clock.after(PATIENCE_MS, () => {
      this.#schedule();
      this.#beat();
    });
  }

  #beat(): void {
    const nowMs = this.#clock.now();
    if (!this.#cancel || nowMs - this.#workedAt < PATIENCE_MS) return;
    this.#workedAt = nowMs;
    this.#work(this.now(nowMs));
  }
}
