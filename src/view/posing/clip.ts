import type { ModelTrack } from '../../core/formats/index.ts';
import { interpolateKeys, widthOf } from '../../sim/animation/index.ts';
import { normalizeTurn } from './affine.ts';
import { KeyGroup, type PlacedTrack } from './key-group.ts';
import { areSame } from './source.ts';

/** Exporters leave noise of a few roundings in tracks that stand still. It is a share of the value's size. */
const NOISE = 1e-6;

/** A clip laid out for playing. */
export class Clip {
  /** The pose at its first keys. Tracks that never change are found only here. */
  readonly first: Float64Array;
  readonly #groups: KeyGroup[];
  /** Whether it has tracks for most of the pose. */
  readonly #isFull: boolean;
  /** If so, the numbers that it lacks, and otherwise those that it holds still. */
  readonly #patches: Int32Array;

  /** It takes `blank`, a pose, for its own. */
  constructor(tracks: readonly PlacedTrack[], blank: Float64Array) {
    const lacking = new Set(blank.keys());
    const still: number[] = [];
    const groups = new Map<string, PlacedTrack[]>();
    for (const placed of tracks) {
      const { track, at } = placed;
      const moves = !isStill(track);
      interpolateKeys(track, 0, 0, blank, at);
      if (track.property === 'rotation') normalizeTurn(blank, at);
      for (let i = at; i < at + widthOf(track); i++) {
        lacking.delete(i);
        if (!moves) still.push(i);
      }
      if (!moves) continue;
      const { interpolation, times } = track;
      let key = `${interpolation} ${times.reduce((sum, time) => sum + time)}`;
      while (groups.has(key) && !areSame(groups.get(key)![0]!.track.times, times)) key += '+';
      if (!groups.get(key)?.push(placed)) groups.set(key, [placed]);
    }
    this.first = blank;
    this.#groups = Array.from(groups.values(), (group) => new KeyGroup(group));
    this.#isFull = lacking.size < still.length;
    this.#patches = Int32Array.from(this.#isFull ? lacking : still);
  }

  /** Writes a whole pose: its tracks at the time `clock[nth]`, and the rest from `beneath`. */
  sample(clock: Float64Array, nth: number, beneath: Float64Array, out: Float64Array): void {
    const patches = this.#patches;
    const groups = this.#groups;
    const patch = this.#isFull ? beneath : this.first;
    out.set(this.#isFull ? this.first : beneath);
    for (let i = 0; i < patches.length; i++) out[patches[i]!] = patch[patches[i]!]!;
    for (let i = 0; i < groups.length; i++) groups[i]!.sample(clock, nth, out);
  }
}

function isStill(track: ModelTrack): boolean {
  const width = widthOf(track);
  const rows = track.interpolation === 'cubic' ? 3 : 1;
  const first = track.values.subarray((rows >> 1) * width).subarray(0, width);
  const noise = NOISE * first.reduce((size, value) => Math.max(size, Math.abs(value)), 0);
  return track.values.every((value, i) => {
    const isTangent = Math.floor(i / width) % rows !== rows >> 1;
    return Math.abs(value - (isTangent ? 0 : first[i % width]!)) <= noise;
  });
}
