import type { TickResult } from '../../../sim/simulation/index.ts';

/** By name: the first and the last position of each unbroken run of ticks. */
export type Lanes = Map<string, number[]>;

export function addSpan(lanes: Lanes, name: string, first: number, last: number): void {
  const spans = lanes.get(name);
  if (!spans) lanes.set(name, [first, last]);
  else if (spans.at(-1)! >= first - 1) spans[spans.length - 1] = last;
  else spans.push(first, last);
}

/** When each kind of event was emitted. Their data isn't kept, since running the tick again gives it. */
export class EventLanes {
  readonly spans: Lanes = new Map();
  /** The last position that has been noted. */
  reached = 0;

  note(position: number, events: TickResult['events']): void {
    if (position <= this.reached) return;
    this.reached = position;
    for (const { kind } of events) {
      addSpan(this.spans, kind.name, position, position);
    }
  }

  dropAfter(position: number): void {
    if (position >= this.reached) return;
    this.reached = position;
    for (const [name, spans] of this.spans) {
      while (spans.at(-2)! > position) spans.length -= 2;
      if (spans.length === 0) this.spans.delete(name);
      else spans.push(Math.min(spans.pop()!, position));
    }
  }
}
