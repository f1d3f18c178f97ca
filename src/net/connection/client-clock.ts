/** The most by which the clock runs fast or slow. */
const MOST_BEND = 0.05;
/** How long the estimate of the server's tick takes to follow what is heard. */
const SMOOTHING_MS = 500;
/** The bend for each second of error. */
const GAIN = 1.8;
/** How fast an error that lasts is put down to drift. A quarter of the gain's square damps it critically. */
const DRIFT_GAIN = (GAIN * GAIN) / 4;
/** A longer gap between frames teaches no more than this one. */
const LONGEST_STEP_SECONDS = 0.25;
/** Past these errors, bending would take too long, and the clock is set. Being late costs more than being early. */
const LATEST_SECONDS = 0.1;
const EARLIEST_SECONDS = 0.5;

/** A client's time, in the server's ticks. It follows what it hears of the server's, plus a lead, by bending its rate. */
export class ClientClock {
  /** Fractional. */
  position = 0;
  /** How far ahead of the server's tick, as it is heard, the clock should be. */
  wantedLead = 0;
  /** The share by which it is running fast, or if negative, slow. */
  bend = 0;
  readonly #tickRate: number;
  /** The server's tick, smoothed, at `#heardMs`. */
  #heard = 0;
  #heardMs = -Infinity;
  #nowMs = 0;
  /** The lead that it should have by now, on its way to the wanted one. So a new lead isn't taken for drift, and overshot. */
  #aim = 0;
  #drift = 0;

  constructor(tickRate: number) {
    this.#tickRate = tickRate;
  }

  /** How far ahead it is. */
  get lead(): number {
    return this.position - this.#heardAt(this.#nowMs);
  }

  /** Whether bending would take too long. */
  get astray(): boolean {
    const late = (this.wantedLead - this.lead) / this.#tickRate;
    return late > LATEST_SECONDS || late < -EARLIEST_SECONDS;
  }

  /** A packet from a newer tick than any before has arrived. */
  hear(tick: number, nowMs: number): void {
    const weight = (nowMs - this.#heardMs) / SMOOTHING_MS;
    const expected = this.#heardAt(nowMs);
    this.#heard = weight < 1 ? expected + (tick - expected) * weight : tick;
    this.#heardMs = nowMs;
  }

  /** Forgets the server's time, so that the next that is heard is believed outright. */
  forget(): void {
    this.#heardMs = -Infinity;
  }

  /** Goes straight to where it should be. */
  set(nowMs: number): void {
    this.#nowMs = nowMs;
    this.position = this.#heardAt(nowMs) + (this.#aim = this.wantedLead);
  }

  advance(nowMs: number): void {
    const seconds = Math.max(nowMs - this.#nowMs, 0) / 1000;
    const step = Math.min(seconds, LONGEST_STEP_SECONDS);
    const late = (this.#aim - this.lead) / this.#tickRate;
    const keeping = this.#drift + GAIN * late;
    // While the bend is at its limit, the error is a change of delay and says nothing of drift.
    if (bounded(keeping) === keeping) this.#drift += DRIFT_GAIN * late * step;
    this.bend = bounded(keeping + (GAIN * (this.wantedLead - this.#aim)) / this.#tickRate);
    this.#aim += (this.bend - bounded(keeping)) * step * this.#tickRate;
    this.position += seconds * this.#tickRate * (1 + this.bend);
    this.#nowMs += seconds * 1000;
  }

  #heardAt(nowMs: number): number {
    return this.#heard + ((nowMs - this.#heardMs) * this.#tickRate) / 1000;
  }
}

function bounded(bend: number): number {
  return Math.min(Math.max(bend, -MOST_BEND), MOST_BEND);
}
