import type { ProfileEvent } from '../../../../core/profiler/index.ts';

/** Times are in milliseconds. */
export interface Cost {
  readonly name: string;
  /** Less what ran inside it, for each time that it ran. */
  readonly mean: number;
  readonly worst: number;
  /** Of all the time that was measured, from 0 to 1. */
  readonly share: number;
}

export interface Profile {
  /** Each with the ticks that came before it, oldest first. */
  readonly frames: readonly { readonly ticks: number; readonly view: number }[];
  /** Costliest first. */
  readonly costs: readonly Cost[];
}

const NAMES: Readonly<Record<string, string>> = {
  tick: 'Tick, outside its systems',
  view: 'View and drawing',
};

/** The latest `most` frames in which a tick ran, so that a pause doesn't push them out. */
export function profileOf(events: readonly ProfileEvent[], most: number): Profile {
  type Span = Extract<ProfileEvent, { kind: 'span' }>;
  const all: Span[][] = [];
  let spans: Span[] = [];
  for (const event of events) {
    if (event.kind !== 'span') continue;
    spans.push(event);
    if (event.name !== 'view') continue;
    if (spans.some(({ name }) => name === 'tick')) all.push(spans);
    spans = [];
  }
  const kept = all.slice(-most);
  const sums = new Map<string, { total: number; count: number; worst: number }>();
  let total = 0;
  for (const { name, self } of kept.flat()) {
    const sum = sums.get(name) ?? { total: 0, count: 0, worst: 0 };
    sums.set(name, { total: sum.total + self, count: sum.count + 1, worst: Math.max(sum.worst, self) });
    total += self;
  }
  const timeOf = (frame: Span[], name: string): number =>
    frame.reduce((ms, span) => ms + (span.name === name ? span.duration : 0), 0);
  return {
    frames: kept.map((frame) => ({ ticks: timeOf(frame, 'tick'), view: timeOf(frame, 'view') })),
    costs: [...sums]
      .map(([name, sum]) => ({
        name: Object.hasOwn(NAMES, name) ? NAMES[name]! : name,
        mean: sum.total / sum.count,
        worst: sum.worst,
        share: total && sum.total / total,
      }))
      .sort((a, b) => b.share - a.share),
  };
}
