import type { SlotSet } from '../../core/ecs/index.ts';

const NOWHERE = 1 << 29;

/** One range of slots that grows to hold all that it is given. It is empty while `start >= end`. */
export class Span {
  start = NOWHERE;
  end = 0;

  cover(start: number, end: number): void {
    if (start >= end) return;
    this.start = Math.min(this.start, start);
    this.end = Math.max(this.end, end);
  }

  /** It may start up to 31 slots early. */
  coverSet(set: SlotSet): void {
    this.cover(set.words.findIndex((word) => word !== 0) << 5, set.end());
  }

  clear(): void {
    this.start = NOWHERE;
    this.end = 0;
  }
}
