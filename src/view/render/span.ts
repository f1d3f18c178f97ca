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

  /** To the nearest 32 slots. */
  coverSet(set: SlotSet): void {
    const { words } = set;
    const end = wordsInUse(set);
    let first = 0;
    while (first < end && words[first] === 0) first++;
    this.cover(first << 5, end << 5);
  }

  clear(): void {
    this.start = NOWHERE;
    this.end = 0;
  }
}

/** 0 for an empty set. */
export function wordsInUse({ words }: SlotSet): number {
  let end = words.length;
  while (end > 0 && words[end - 1] === 0) end--;
  return end;
}
