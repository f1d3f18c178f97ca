import type { TickResult } from '../../../sim/simulation/index.ts';

/** When each kind of event was emitted. Their data isn't kept, since running the tick again gives it. */
export class EventLanes {
  /** By name: the first and the last position of each unbroken run of ticks that had one. */
  readonly spans = new Map<string, number[]>();
  /** The last position that has been noted. */
  reached = 0;

  note(position: number, events: TickResult['events']): void {
    if (position <= this.reached) return;
    this.reached = position;
    for (const { kind } of events) {
      if (!this.spans.has(kind.name)) this.spans.set(kind.name, []);
      const spans = this.spans.get(kind.name)!;
      if (spans.at(-1)! >= position - 1) spans[spans.length - 1] = position;
      else spans.push(position, position);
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
