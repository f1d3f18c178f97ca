import { fail } from '../errors/index.ts';
import { toChromeTrace } from './chrome-trace.ts';
import type { ChromeTrace } from './chrome-trace.ts';
import type { ProfileEvent } from './events.ts';
import { summarize } from './summary.ts';
import type { ProfileRow } from './summary.ts';

export interface ProfilerOptions {
  /** How many of the latest events are kept. The default, 65,536, is about 20 s of 50 spans a frame. */
  readonly capacity?: number;
}

const SPAN = 0;
const COUNTER = 1;
const MARK = 2;
const MAX_DEPTH = 256;

/** Records nested spans, counters and marks without allocating. Guard its uses with `DEVELOPMENT`. */
export class Profiler {
  readonly #now: () => number;

  // The ring. A span enters it whole when it ends, so wrapping round never leaves half of one.
  readonly #kinds: Uint8Array;
  readonly #names: string[];
  readonly #times: Float64Array;
  /** A span's duration, or a counter's value. */
  readonly #values: Float64Array;
  readonly #selfTimes: Float64Array;
  #written = 0;

  // The spans that have begun and not ended, outermost first.
  readonly #openNames: string[] = Array.from({ length: MAX_DEPTH }, () => '');
  readonly #openTimes = new Float64Array(MAX_DEPTH);
  readonly #childTimes = new Float64Array(MAX_DEPTH);
  #depth = 0;

  /** `now` gives milliseconds, and never goes back. */
  constructor(now: () => number, { capacity = 65536 }: ProfilerOptions = {}) {
    if (!Number.isInteger(capacity) || capacity < 1) {
      fail(
        'profiler-capacity-invalid',
        `A profiler can't keep ${capacity} events.`,
        'Give a whole number above 0.',
      );
    }
    this.#now = now;
    this.#kinds = new Uint8Array(capacity);
    this.#names = Array.from({ length: capacity }, () => '');
    this.#times = new Float64Array(capacity);
    this.#values = new Float64Array(capacity);
    this.#selfTimes = new Float64Array(capacity);
  }

  /** How many spans are open. */
  get depth(): number {
    return this.#depth;
  }

  /** How many events the ring has overwritten. */
  get dropped(): number {
    return Math.max(0, this.#written - this.#kinds.length);
  }

  begin(name: string): void {
    if (this.#depth === MAX_DEPTH) {
      fail(
        'profiler-unbalanced',
        `The span "${name}" began inside ${MAX_DEPTH} others.`,
        'Pair every begin() with an end(), in a finally block if the work can throw.',
      );
    }
    const depth = this.#depth++;
    this.#openNames[depth] = name;
    this.#childTimes[depth] = 0;
    this.#openTimes[depth] = this.#now();
  }

  /** Ends the innermost open span. */
  end(): void {
    if (this.#depth === 0)
      fail('profiler-unbalanced', 'A span was ended when none was open.', 'Pair every end() with a begin().');
    const depth = --this.#depth;
    const start = this.#openTimes[depth]!;
    const duration = this.#now() - start;
    if (depth > 0) this.#childTimes[depth - 1]! += duration;
    const slot = this.#claim(SPAN, this.#openNames[depth]!);
    this.#times[slot] = start;
    this.#values[slot] = duration;
    this.#selfTimes[slot] = duration - this.#childTimes[depth]!;
  }

  /** Ends the spans that an exception left open, down to an earlier {@link depth}. */
  unwind(depth = 0): void {
    while (this.#depth > depth) this.end();
  }

  /** Samples a quantity, such as the number of draw calls. */
  counter(name: string, value: number): void {
    const slot = this.#claim(COUNTER, name);
    this.#times[slot] = this.#now();
    this.#values[slot] = value;
  }

  mark(name: string): void {
    this.#times[this.#claim(MARK, name)] = this.#now();
  }

  /** Forgets the recorded events. Open spans stay open. */
  clear(): void {
    this.#written = 0;
  }

  /** A copy of the ring by starting time, each span before those inside it. */
  events(): ProfileEvent[] {
    const events: ProfileEvent[] = [];
    for (let i = this.dropped; i < this.#written; i++) events.push(this.#read(i % this.#kinds.length));
    const durationOf = (event: ProfileEvent): number => (event.kind === 'span' ? event.duration : 0);
    return events.sort((a, b) => a.time - b.time || durationOf(b) - durationOf(a));
  }

  /** One row for each name in the ring: spans, costliest first, then counters and marks. */
  summary(): ProfileRow[] {
    return summarize(this.events());
  }

  /** As JSON, this opens in Perfetto and in Chrome's Performance panel. */
  toChromeTrace(threadName = 'Tickwright'): ChromeTrace {
    return toChromeTrace(this.events(), threadName);
  }

  #claim(kind: number, name: string): number {
    const slot = this.#written++ % this.#kinds.length;
    this.#kinds[slot] = kind;
    this.#names[slot] = name;
    return slot;
  }

  #read(slot: number): ProfileEvent {
    const name = this.#names[slot]!;
    const time = this.#times[slot]!;
    const value = this.#values[slot]!;
    if (this.#kinds[slot] === SPAN)
      return { kind: 'span', name, time, duration: value, self: this.#selfTimes[slot]! };
    return this.#kinds[slot] === COUNTER
      ? { kind: 'counter', name, time, value }
      : { kind: 'mark', name, time };
  }
}
