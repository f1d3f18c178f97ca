import type { ProfileEvent } from './events.ts';

/** The figures are milliseconds for a span, the sampled values for a counter, and zero for a mark. */
export interface ProfileRow {
  kind: ProfileEvent['kind'];
  name: string;
  count: number;
  total: number;
  /** A span's total less that of the spans inside it. */
  self: number;
  mean: number;
  max: number;
}

export function summarize(events: readonly ProfileEvent[]): ProfileRow[] {
  const rows = {
    span: new Map<string, ProfileRow>(),
    counter: new Map<string, ProfileRow>(),
    mark: new Map<string, ProfileRow>(),
  };
  for (const event of events) {
    const { kind, name } = event;
    const row = rows[kind].get(name) ?? { kind, name, count: 0, total: 0, self: 0, mean: 0, max: -Infinity };
    rows[kind].set(name, row);
    const amount = amountOf(event);
    row.count++;
    row.total += amount;
    row.mean = row.total / row.count;
    row.max = Math.max(row.max, amount);
    if (event.kind === 'span') row.self += event.self;
  }
  const spans = [...rows.span.values()].sort((a, b) => b.total - a.total);
  return [...spans, ...rows.counter.values(), ...rows.mark.values()];
}

function amountOf(event: ProfileEvent): number {
  if (event.kind === 'span') return event.duration;
  return event.kind === 'counter' ? event.value : 0;
}
