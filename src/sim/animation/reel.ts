import type { SheetData, SheetTag } from '../../core/assets/index.ts';
import { SLACK, type Mark } from './playhead.ts';

export type Direction = SheetTag['direction'];

/** For a frame whose file gives it none, in seconds. It is Aseprite's default. */
const USUAL_DURATION = 0.1;

/** One cycle of a sprite's clip. A ping-pong's goes there and back, and shows each end once. */
export class Reel {
  readonly frames: readonly number[];
  /** When each frame gives way, in seconds. */
  readonly ends: readonly number[];
  readonly cycle: number;
  /** The notes on its cels, at the moment when each one's frame is entered going forward, and going backward. */
  readonly marks: Mark[] = [];
  readonly backwardMarks: Mark[] = [];
  /** Of a ping-pong: when the frame at which it turns gives way. */
  readonly #turn: number | undefined;

  /** A `rate` of 0 takes the sheet's durations. */
  constructor(forward: readonly number[], direction: Direction, rate: number, sheet?: SheetData) {
    const way = direction.endsWith('reverse') ? [...forward].reverse() : forward;
    const turns = direction.startsWith('pingpong') && way.length > 1;
    this.frames = turns ? [...way, ...way.slice(1, -1).reverse()] : way;
    let time = 0;
    this.ends = this.frames.map((frame) => {
      const { duration = USUAL_DURATION, userData = {} } = sheet?.frames[frame] ?? {};
      const start = time;
      time += rate > 0 ? 1 / rate : duration;
      for (const { text: name } of Object.values(userData)) {
        if (!name) continue;
        this.marks.push({ name, time: start + 2 * SLACK });
        this.backwardMarks.push({ name, time: time - 2 * SLACK });
      }
      return time;
    });
    this.cycle = time;
    this.#turn = turns ? this.ends[way.length - 1] : undefined;
  }

  /** Seconds in that many plays, with each way of a ping-pong counted. 0 is for ever. */
  lengthOf(repeat: number): number {
    if (repeat <= 0) return Infinity;
    if (this.#turn === undefined) return repeat * this.cycle;
    return Math.floor(repeat / 2) * this.cycle + (repeat % 2 === 1 ? this.#turn : this.ends[0]!);
  }

  /** `time` must lie within the cycle. */
  frameAt(time: number): number {
    let low = 0;
    for (let high = this.ends.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (this.ends[middle]! > time) high = middle;
      else low = middle + 1;
    }
    return this.frames[low]!;
  }
}
