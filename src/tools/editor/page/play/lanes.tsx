import type { VNode } from 'preact';
import type { FieldHistory } from '../../../authoring/index.ts';

/** The positions at the left and the right of the lanes. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** Lanes are drawn this many units wide, and stretched. What lies within one is merged. */
const WIDTH = 1000;
const PLOT_HEIGHT = 100;
const RULER_STEPS = [0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const MOST_RULER_MARKS = 12;
/** The room that a mark's label takes, in pixels. */
const MARK_WIDTH = 48;

export const shareOf = ({ from, to }: Span, position: number): number => (position - from) / (to - from);

export function clockOf(seconds: number, decimals = 2): string {
  const whole = Number(seconds.toFixed(decimals));
  return `${Math.floor(whole / 60)}:${(whole % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, '0')}`;
}

export function RulerMarks(props: { span: Span; tickRate: number; width: number }): VNode {
  const { span, tickRate, width } = props;
  const most = Math.min(width / MARK_WIDTH, MOST_RULER_MARKS);
  const [from, to] = [span.from / tickRate, span.to / tickRate];
  const step = RULER_STEPS.find((seconds) => (to - from) / seconds <= most) ?? to - from;
  const first = Math.ceil(from / step);
  const marks = Array.from({ length: Math.floor(to / step) - first + 1 }, (_, nth) => (first + nth) * step);
  return (
    <>
      {marks.map((seconds) => (
        <span key={seconds} class="play-mark" style={{ left: `${100 * shareOf(span, seconds * tickRate)}%` }}>
          {clockOf(seconds, step < 1 ? 2 : 0)}
        </span>
      ))}
    </>
  );
}

/** `spans` are pairs of a first and a last position. A tick is drawn up to the position that it leads to. */
export function Bars({ spans, span }: { spans: readonly number[]; span: Span }): VNode {
  const bars: [number, number][] = [];
  for (let i = 0; i < spans.length; i += 2) {
    if (spans[i + 1]! < span.from || spans[i]! - 1 > span.to) continue;
    const left = WIDTH * shareOf(span, spans[i]! - 1);
    const right = Math.max(WIDTH * shareOf(span, spans[i + 1]!), left + 2);
    if (left - (bars.at(-1)?.[1] ?? -Infinity) < 1) bars.at(-1)![1] = right;
    else bars.push([left, right]);
  }
  return (
    <svg class="play-bars" viewBox={`0 0 ${WIDTH} 1`} preserveAspectRatio="none" aria-hidden="true">
      <path d={bars.map(([left, right]) => `M${left} 0H${right}V1H${left}z`).join('')} />
    </svg>
  );
}

/** A curve for numbers and flags. Of any other value, it marks the changes. */
export function Curve({ history, span }: { history: FieldHistory; span: Span }): VNode {
  const { positions, values, reached } = history;
  if (values.some((value) => typeof value !== 'number' && typeof value !== 'boolean' && value !== undefined))
    return <Bars spans={positions.slice(1).flatMap((at) => [at, at])} span={span} />;
  const first = Math.max(
    positions.findLastIndex((at) => at <= span.from),
    0,
  );
  const last = positions.findLastIndex((at) => at <= span.to);
  const xOf = (position: number): number => Math.round(2 * WIDTH * shareOf(span, position)) / 2;
  const shown = tellingChanges(history, first, last, xOf);
  const numbers = shown.map((at) => Number(values[at]));
  const finite = numbers.filter(Number.isFinite);
  const [least, most] = [Math.min, Math.max].map((pick) =>
    finite.reduce((a, b) => pick(a, b), finite[0] ?? 0),
  );
  const steps = numbers.map((value, i) => {
    if (!Number.isFinite(value)) return '';
    const y = Math.round(PLOT_HEIGHT * (most === least ? 0.5 : (most! - value) / (most! - least!)));
    const start = Number.isFinite(numbers[i - 1]) ? `V${y}` : `M${xOf(positions[shown[i]!]!)} ${y}`;
    return `${start}H${xOf(positions[shown[i + 1] ?? last + 1] ?? reached)}`;
  });
  return (
    <>
      <svg
        class="play-curve"
        viewBox={`0 -8 ${WIDTH} ${PLOT_HEIGHT + 16}`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        <path d={steps.filter((step, i) => step !== steps[i - 1]).join('')} />
      </svg>
      <span class="play-range">{finite.length > 0 && `${textOf(least)} to ${textOf(most)}`}</span>
    </>
  );
}

/** Of the changes that are drawn at one `x`, only the first, the least, the most and the last can be seen. */
export function tellingChanges(
  { positions, values }: Pick<FieldHistory, 'positions' | 'values'>,
  first: number,
  last: number,
  xOf: (position: number) => number,
): number[] {
  const kept: number[] = [];
  const valueAt = (at: number): number => Number(values[at]);
  for (let start = first, end = first; start <= last; start = end) {
    const [x, isDrawn] = [xOf(positions[start]!), Number.isFinite(valueAt(start))];
    let [least, most] = [start, start];
    for (; end <= last && xOf(positions[end]!) === x && Number.isFinite(valueAt(end)) === isDrawn; end++) {
      if (valueAt(end) < valueAt(least)) least = end;
      if (valueAt(end) > valueAt(most)) most = end;
    }
    for (const at of [start, Math.min(least, most), Math.max(least, most), end - 1])
      if (at !== kept.at(-1)) kept.push(at);
  }
  return kept;
}

/** A value on one short line. */
export function textOf(value: unknown): string {
  if (value === undefined) return 'absent';
  if (typeof value === 'number')
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(5)));
  if (typeof value !== 'object' || value === null) return String(value);
  if (ArrayBuffer.isView(value)) return `${value.byteLength} bytes`;
  if (Array.isArray(value) || value instanceof Map)
    return `[${[...value].slice(0, 20).map(textOf).join(', ')}]`;
  return `{ ${Object.entries(value)
    .map(([name, part]) => `${name}: ${textOf(part)}`)
    .join(', ')} }`;
}
