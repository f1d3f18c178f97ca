/** Counts by a label, whose values are the engine's own words and never a client's. */
export class Tally extends Map<string, number> {
  add(label: string): void {
    this.set(label, (this.get(label) ?? 0) + 1);
  }
}

export class Histogram {
  readonly bounds: readonly number[];
  /** Of the values up to each bound. */
  readonly counts: number[];
  sum = 0;

  constructor(bounds: readonly number[]) {
    this.bounds = [...bounds, Infinity];
    this.counts = this.bounds.map(() => 0);
  }

  add(value: number): void {
    this.sum += value;
    for (let i = this.bounds.length - 1; i >= 0 && value <= this.bounds[i]!; i--) this.counts[i]!++;
  }
}

type Samples = number | Histogram | readonly [label: string, values: Iterable<readonly [string, number]>];

/** One metric in Prometheus's text format. A name that ends in `_total` is a counter's. */
export function metric(name: string, help: string, samples: Samples): string {
  const type = samples instanceof Histogram ? 'histogram' : name.endsWith('_total') ? 'counter' : 'gauge';
  const lines = linesOf(samples).map((line) => `${name}${line}\n`);
  return `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${lines.join('')}`;
}

function linesOf(samples: Samples): string[] {
  if (typeof samples === 'number') return [` ${samples}`];
  if (!(samples instanceof Histogram))
    return Array.from(samples[1], ([label, value]) => `{${samples[0]}="${label}"} ${value}`);
  const { bounds, counts, sum } = samples;
  const buckets = bounds.map(
    (bound, i) => `_bucket{le="${bound === Infinity ? '+Inf' : bound}"} ${counts[i]}`,
  );
  return [...buckets, `_sum ${sum}`, `_count ${counts.at(-1)}`];
}
