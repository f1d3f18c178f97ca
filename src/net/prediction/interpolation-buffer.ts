import { clamp, moveToward } from '../../core/math/index.ts';

const WINDOW_SECONDS = 3;
/** The share of recent ticks for which the next sample would have been there. Extrapolation covers the rest. */
const COVERAGE = 0.98;
const MARGIN_TICKS = 0.5;
const TICKS_BETWEEN_ESTIMATES = 8;
/** How far the shown time's speed may be from 1, and how much that may change in a tick. */
const MOST_BEND = 0.1;
const MOST_BEND_CHANGE = 0.01;
/** The bend for each tick between the delay and its target. With the two above, it doesn't overshoot. */
const GAIN = 0.04;

/**
 * Chooses the moment of the server's past at which others are shown. It counts in the client's ticks, and so needs no clock:
 * how old the newest sample is at each of them takes in latency, jitter, loss, the send rate and uneven frames alike.
 */
export class InterpolationBuffer {
  /** How far the shown time is behind the predicted tick, in ticks. */
  behind = 0;
  /** How far it is behind the newest sample, on average. */
  depth = 0;
  /** Ticks on which it was past the newest sample. */
  underruns = 0;
  /** The newest sample that the shown time has come to. Spawns and removals show only then, whatever tick they happened in. */
  reached = -1;
  /** The ticks of the samples after that one. */
  readonly #coming: number[] = [];
  readonly #ages: Float64Array;
  readonly #sorted: Float64Array;
  readonly #sendInterval: number;
  #count = 0;
  #target = 0;
  #bend = 0;

  constructor(tickRate: number, sendRate: number) {
    this.#ages = new Float64Array(Math.ceil(WINDOW_SECONDS * tickRate));
    this.#sorted = this.#ages.slice();
    this.#sendInterval = Math.max(1, tickRate / sendRate);
  }

  /** Call it once for each tick, with that of the newest sample. It returns the server's tick to show, with a fraction. */
  advance(tick: number, latest: number): number {
    const age = tick - latest;
    if (this.#count === 0) {
      this.behind = this.#target = age + this.#sendInterval + MARGIN_TICKS;
      this.depth = this.behind - age;
    }
    this.#ages[this.#count++ % this.#ages.length] = age;
    if (this.#count % TICKS_BETWEEN_ESTIMATES === 0) this.#target = this.#estimate();
    const wanted = clamp((this.#target - this.behind) * GAIN, -MOST_BEND, MOST_BEND);
    this.#bend = moveToward(this.#bend, wanted, MOST_BEND_CHANGE);
    this.behind += this.#bend;
    this.depth += (this.behind - age - this.depth) / TICKS_BETWEEN_ESTIMATES;
    if (age > this.behind) this.underruns++;
    const shown = tick - this.behind;
    if (latest !== (this.#coming.at(-1) ?? this.reached)) this.#coming.push(latest);
    while (this.#coming[0]! <= shown) this.reached = this.#coming.shift()!;
    return shown;
  }

  /** Forgets the link's past, when the ticks have jumped. */
  reset(): void {
    this.#count = this.#bend = this.#coming.length = 0;
  }

  #estimate(): number {
    const count = Math.min(this.#count, this.#ages.length);
    const sorted = this.#sorted.subarray(0, count);
    sorted.set(this.#ages.subarray(0, count));
    sorted.sort();
    // An outage would otherwise leave everyone shown late for the whole window, and no buffer could have hidden it.
    const most = sorted[count >> 2]! + this.#ages.length / WINDOW_SECONDS / 2;
    return Math.min(sorted[Math.floor(count * COVERAGE)]!, most) + MARGIN_TICKS;
  }
}
