import type { WorldWriter } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { clamp } from '../../core/math/index.ts';
import { boolean, number, type Entity } from '../../core/schema/index.ts';
import { ClipEnded, ClipEvent } from './events.ts';

/** Times this close are one moment: sixty sixtieths add up to a little more or less than 1. */
export const SLACK = 1e-6;
const MAX_MARKED_CYCLES = 1000;

/** A named moment within a cycle. */
export interface Mark {
  readonly time: number;
  readonly name: string;
}

export const playheadFields = () => ({
  time: number(0, { unit: 's' }),
  speed: number(1, { about: 'Negative plays backward, and 0 holds.' }),
  ended: boolean(false, { about: 'Set by the engine while what plays once stands at its end.' }),
});

/** For a player's `last` struct, in which the engine keeps what it needs of the latest tick. */
export const progressFields = () => ({
  /** It has moved since it began. */
  moved: boolean(),
  /** It came to the end of a loop. */
  lapped: boolean(),
});

interface Head {
  time: number;
  readonly speed: number;
  ended: boolean;
}

interface Progress {
  moved: boolean;
  lapped: boolean;
}

/** Moves a time through something that repeats, and tells what it crosses. One serves many entities in turn. */
export class Playhead {
  cycle = 0;
  /** Infinite for a loop, whose time wraps. */
  length = 0;
  /** In the order of their times. */
  marks: readonly Mark[] = [];
  clip = '';
  layer: Entity | null = null;
  /** The stretch that `advance` covered, before wrapping. */
  from = 0;
  to = 0;

  /** `step` is how far it would go at a speed of 1. Returns the new time. */
  advance(world: WorldWriter, entity: Entity, head: Head, last: Progress, step: number): number {
    const { cycle, length } = this;
    const { speed, time: given, ended: hadEnded } = head;
    const loops = length === Infinity;
    const isFresh = !last.moved;
    const stride = speed * step;
    if (!Number.isFinite(given + stride)) {
      const problem = `"${this.clip}" is played at the time ${given} and the speed ${speed}.`;
      fail('animation-invalid', problem, 'Give finite numbers.');
    }

    let from = loops ? wrapped(given, cycle) : clamp(given, 0, length);
    if (isFresh && speed < 0 && from === 0) from = loops ? cycle : length;
    let to = cycle > 0 ? from + stride : from;
    if (!loops && stride > 0 && to > length - SLACK) to = length;
    else if (!loops && stride < 0 && to < SLACK) to = 0;
    const time = (head.time = loops ? wrapped(to, cycle) : to);
    this.from = from;
    this.to = to;

    const lapped =
      loops && (stride > 0 ? to + SLACK >= cycle : stride < 0 && to - SLACK <= (from > 0 ? 0 : -cycle));
    if (lapped !== last.lapped) last.lapped = lapped;
    if (stride !== 0) {
      if (this.marks.length > 0) this.#announce(world, entity, isFresh, stride > 0);
      if (isFresh) last.moved = true;
    }
    const isAtEnd = stride === 0 ? hadEnded && (to === 0 || to === length) : to === (stride > 0 ? length : 0);
    const ended = !loops && isAtEnd;
    if (ended !== hadEnded) head.ended = ended;
    if (ended && (!hadEnded || to !== from))
      world.emit(ClipEnded, { entity, layer: this.layer, clip: this.clip });
    return time;
  }

  /** A mark counts on arrival and not on leaving, so turning back on one doesn't repeat it. */
  #announce(world: WorldWriter, entity: Entity, isFresh: boolean, isForward: boolean): void {
    const { cycle, length, marks, from, to, clip, layer } = this;
    const sign = isForward ? 1 : -1;
    const start = from + (isFresh ? -sign : sign) * SLACK;
    const end = to + sign * SLACK;
    let firstLap = 0;
    let finalLap = 0;
    if (cycle > 0) {
      const lowest = length === Infinity ? -Infinity : 0;
      const highest = Math.max(0, Math.ceil((length - SLACK) / cycle) - 1);
      firstLap = clamp(isForward ? Math.floor(from / cycle) : Math.ceil(from / cycle) - 1, lowest, highest);
      finalLap = clamp(Math.floor(end / cycle), lowest, highest);
    }
    const laps = (finalLap - firstLap) * sign;
    if (laps > MAX_MARKED_CYCLES) {
      const problem = `"${clip}" has events, and would loop over ${MAX_MARKED_CYCLES} times in one step.`;
      fail('animation-too-fast', problem, 'Lower its speed.');
    }
    for (let lap = 0; lap <= laps; lap++) {
      for (let i = 0; i < marks.length; i++) {
        const { time, name } = marks[isForward ? i : marks.length - 1 - i]!;
        const at = time + (firstLap + lap * sign) * cycle;
        if (at * sign > start * sign && at * sign <= end * sign)
          world.emit(ClipEvent, { entity, layer, clip, name });
      }
    }
  }
}

/** From 0 up to `cycle`. A time that all but reaches the end counts as the next start. */
export function wrapped(time: number, cycle: number): number {
  if (time >= 0 && time < cycle - SLACK) return time;
  return cycle > 0 ? clamp(time - Math.floor((time + SLACK) / cycle) * cycle, 0, cycle) : 0;
}
