import { grown } from '../render/index.ts';

/*
 * A sample is where an emitter was at one time. It starts with its three axes and its position, of three numbers each.
 */
export const POSITION = 9;
export const AMOUNT = 12;
/** 1 if it came there without passing what lies between. */
export const JUMPED = 13;
/** The length of its path so far. */
export const TRAVELLED = 14;
const TIME = 15;
export const SAMPLE = 16;

/** Where an emitter has been lately. It gains nothing while the emitter stands still. */
export class Trail {
  #samples: Float64Array = new Float64Array(SAMPLE);
  /** These are offsets into the samples. */
  #first = 0;
  #last = 0;

  constructor(sample: Float64Array, time: number) {
    this.#put(sample, 0, time, 0);
  }

  /** Whether its last sample has this pose and amount. */
  endsAt(sample: Float64Array): boolean {
    const samples = this.#samples;
    for (let i = 0; i <= AMOUNT; i++) if (samples[this.#last + i] !== sample[i]) return false;
    return true;
  }

  /** Says that it stood still until `from`, and has come here by `time`. */
  extend(sample: Float64Array, from: number, time: number): void {
    this.#makeRoom();
    const samples = this.#samples;
    if (samples[this.#last + TIME]! < from) {
      samples.copyWithin(this.#last + SAMPLE, this.#last, (this.#last += SAMPLE));
      samples[this.#last + TIME] = from;
    }
    const travelled = samples[this.#last + TRAVELLED]! + distance(samples, this.#last, sample);
    this.#put(sample, (this.#last += SAMPLE), time, travelled);
  }

  /** Beyond its ends, it is at them. Only the pose and the length of the path are interpolated. */
  at(time: number, out: Float64Array): Float64Array {
    const samples = this.#samples;
    const next = this.#firstFrom(time);
    for (let i = 0; i < SAMPLE; i++) out[i] = samples[next + i]!;
    if (next === this.#first || !(time < out[TIME]!)) return out;
    const before = next - SAMPLE;
    const lag = (out[TIME]! - time) / (out[TIME]! - samples[before + TIME]!);
    for (let i = 0; i < AMOUNT; i++) out[i]! -= (out[i]! - samples[before + i]!) * lag;
    out[TRAVELLED]! -= (out[TRAVELLED]! - samples[before + TRAVELLED]!) * lag;
    return out;
  }

  forgetBefore(time: number): void {
    while (this.#first < this.#last && this.#samples[this.#first + SAMPLE + TIME]! <= time)
      this.#first += SAMPLE;
  }

  /** Returns false if it no longer knows that time. */
  forgetAfter(time: number): boolean {
    while (this.#last > this.#first && this.#samples[this.#last + TIME]! > time) this.#last -= SAMPLE;
    return this.#samples[this.#last + TIME]! <= time;
  }

  #put(sample: Float64Array, at: number, time: number, travelled: number): void {
    this.#samples.set(sample, at);
    this.#samples[at + TIME] = time;
    this.#samples[at + TRAVELLED] = travelled;
  }

  #firstFrom(time: number): number {
    let low = this.#first / SAMPLE;
    let high = this.#last / SAMPLE;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#samples[middle * SAMPLE + TIME]! < time) low = middle + 1;
      else high = middle;
    }
    return low * SAMPLE;
  }

  /** For two more samples. */
  #makeRoom(): void {
    if (this.#last + 3 * SAMPLE <= this.#samples.length) return;
    this.#samples.copyWithin(0, this.#first, this.#last + SAMPLE);
    this.#last -= this.#first;
    this.#first = 0;
    this.#samples = grown(this.#samples, Math.ceil((this.#last / SAMPLE) * 1.25 + 3) * SAMPLE);
  }
}

/** From the position of the sample at `at` in one array to that of another. */
export function distance(samples: Float64Array, at: number, to: Float64Array): number {
  const x = to[POSITION]! - samples[at + POSITION]!;
  const y = to[POSITION + 1]! - samples[at + POSITION + 1]!;
  const z = to[POSITION + 2]! - samples[at + POSITION + 2]!;
  return Math.sqrt(x * x + y * y + z * z);
}

/** The length of a sample's longest axis. */
export function scaleOf(sample: Float64Array): number {
  let longest = 0;
  for (let i = 0; i < POSITION; i += 3)
    longest = Math.max(longest, sample[i]! ** 2 + sample[i + 1]! ** 2 + sample[i + 2]! ** 2);
  return Math.sqrt(longest);
}

/** Sets a sample's pose from a matrix of the plane. */
export function setFlatPose(
  out: Float64Array,
  a: number,
  b: number,
  c: number,
  d: number,
  x: number,
  y: number,
): void {
  out.fill(0, 0, AMOUNT);
  out[0] = a;
  out[1] = b;
  out[3] = c;
  out[4] = d;
  out[POSITION] = x;
  out[POSITION + 1] = y;
}

export function setSolidPose(out: Float64Array, matrix: ArrayLike<number>): void {
  for (let i = 0; i < AMOUNT; i++) out[i] = matrix[i + Math.floor(i / 3)]!;
}
