import { integersOf } from '../../core/rays/index.ts';
import type { Device, GpuBuffer } from '../gpu/index.ts';

export type Words = Float32Array | Uint32Array;

/** 128 MiB: the largest storage binding that every WebGPU device takes. */
export const MOST_WORDS = 1 << 25;
const ROOM_TO_GROW = 1.25;

export function wordsIn(arrays: readonly Words[]): number {
  return arrays.reduce((sum, { length }) => sum + length, 0);
}

/** A storage buffer that holds arrays end to end, and uploads only what differs from the last ones. */
export class Shelf {
  /** `hold` replaces it when it is outgrown. */
  buffer: GpuBuffer;
  readonly #device: Device;
  #held: readonly { readonly words: Words; readonly start: number }[] = [];

  constructor(device: Device, label: string) {
    this.#device = device;
    this.buffer = device.createBuffer({ label, usage: 'storage', size: 16 });
  }

  /** Gives the word at which each starts. An array must not be written once it has been given. */
  hold(arrays: readonly Words[]): number[] {
    const total = wordsIn(arrays);
    if (total * 4 > this.buffer.size) {
      const size = 16 * Math.ceil(Math.min(total * ROOM_TO_GROW, MOST_WORDS) / 4);
      this.buffer.destroy();
      this.buffer = this.#device.createBuffer({ label: this.buffer.label, usage: 'storage', size });
      this.#held = [];
    }
    this.#held = arrays.map((words, nth) => {
      const start = wordsIn(arrays.slice(0, nth));
      const earlier = this.#held[nth];
      const [from, to] = earlier?.start === start ? changedIn(words, earlier.words) : [0, words.length];
      if (from < to) this.#device.writeBuffer(this.buffer, 4 * (start + from), words, from, to - from);
      return { words, start };
    });
    return this.#held.map(({ start }) => start);
  }

  destroy(): void {
    this.buffer.destroy();
  }
}

/** A posed character makes new arrays in which the rest of the scene is as it was. */
function changedIn(words: Words, earlier: Words): [from: number, to: number] {
  if (words === earlier) return [0, 0];
  const now = integersOf(words);
  const then = integersOf(earlier);
  let from = 0;
  let to = now.length;
  while (from < to && now[from] === then[from]) from++;
  while (from < to && now[to - 1] === then[to - 1]) to--;
  return [from, to];
}
