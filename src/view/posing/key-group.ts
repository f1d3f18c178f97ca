import type { ModelTrack } from '../../core/formats/index.ts';
import { interpolateKeys, widthOf, type SampledTrack } from '../../sim/animation/index.ts';
import { grown } from '../render/index.ts';
import { normalizeTurn } from './affine.ts';
import { blender } from './blender.ts';

/** A track, and where its values go in a model's pose. */
export interface PlacedTrack {
  readonly track: ModelTrack;
  readonly at: number;
}

let sampled: Float64Array = /* @__PURE__ */ new Float64Array(0);

/** Tracks with the same times and interpolation, as one wide track: a key is found once, and read in one sweep. */
export class KeyGroup implements SampledTrack {
  readonly property = 'weights';
  readonly interpolation: ModelTrack['interpolation'];
  readonly times: Float32Array;
  /** In each row the rotations come first. */
  readonly values: Float64Array;
  /** Where each number of a row goes. */
  readonly #targets: Int32Array;
  readonly #turnsEnd: number;
  /** For each equal slice of the time up to the last key, a key that is no later than it. */
  readonly #keys: Int32Array;
  readonly #slicesPerSecond: number;

  constructor(tracks: readonly PlacedTrack[]) {
    const { times, interpolation } = tracks[0]!.track;
    const turns = tracks.filter(({ track }) => track.property === 'rotation');
    const ordered = [...turns, ...tracks.filter(({ track }) => track.property !== 'rotation')];
    const targets = ordered.flatMap(({ track, at }) =>
      Array.from({ length: widthOf(track) }, (_, i) => at + i),
    );
    const isCubic = interpolation === 'cubic';
    const values = new Float64Array(targets.length * times.length * (isCubic ? 3 : 1));
    for (let row = 0, to = 0; to < values.length; row++) {
      for (const { track } of ordered) {
        const width = widthOf(track);
        for (let i = 0; i < width; i++) values[to + i] = track.values[row * width + i]!;
        if (track.property === 'rotation' && !isCubic) normalizeTurn(values, to);
        to += width;
      }
    }
    this.interpolation = interpolation;
    this.times = times;
    this.values = values;
    this.#targets = Int32Array.from(targets);
    this.#turnsEnd = turns.length * 4;
    this.#slicesPerSecond = times.at(-1)! > 0 ? times.length / times.at(-1)! : 0;
    this.#keys = new Int32Array(times.length + 1);
    for (let slice = 0, key = 0; slice <= times.length; slice++) {
      while (times[key + 1]! * this.#slicesPerSecond < slice) key++;
      this.#keys[slice] = key;
    }
  }

  /** Writes the values at the time `clock[nth]`, which isn't negative. */
  sample(clock: Float64Array, nth: number, out: Float64Array): void {
    const { times, values, interpolation } = this;
    const time = clock[nth]!;
    const last = times.length - 1;
    let key = this.#keys[Math.min(time * this.#slicesPerSecond, last + 1) | 0]!;
    while (key < last && times[key + 1]! <= time) key++;
    const isBetween = key < last && time > times[key]! && interpolation !== 'step';
    const fraction = isBetween ? (time - times[key]!) / (times[key + 1]! - times[key]!) : 0;

    const targets = this.#targets;
    const turnsEnd = this.#turnsEnd;
    const width = targets.length;
    if (interpolation === 'cubic') {
      interpolateKeys(this, key, fraction, (sampled = grown(sampled, width)), 0);
      for (let i = 0; i < turnsEnd; i += 4) normalizeTurn(sampled, i);
      for (let i = 0; i < width; i++) out[targets[i]!] = sampled[i]!;
      return;
    }
    const from = key * width;
    const to = isBetween ? from + width : from;
    blender.weight = fraction;
    for (let i = 0; i < turnsEnd; i += 4) blender.turn(values, from + i, values, to + i, out, targets[i]!);
    for (let i = turnsEnd; i < width; i++)
      out[targets[i]!] = values[from + i]! + (values[to + i]! - values[from + i]!) * fraction;
  }
}
