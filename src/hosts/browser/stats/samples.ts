export const SAMPLES_KEPT = 120;

/** The latest few durations, in milliseconds. */
export class Samples {
  /** Oldest first. */
  readonly values: number[] = [];

  add(ms: number): void {
    if (this.values.push(ms) > SAMPLES_KEPT) this.values.shift();
  }

  /** NaN while there are none. */
  get mean(): number {
    return this.values.reduce((sum, ms) => sum + ms, 0) / this.values.length;
  }

  toString(): string {
    return this.values.length > 0
      ? `${this.mean.toFixed(2)} ms, worst ${Math.max(...this.values).toFixed(1)}`
      : '–';
  }
}
