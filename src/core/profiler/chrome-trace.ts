import type { ProfileEvent } from './events.ts';

/** The object form of Chrome's Trace Event Format. */
export interface ChromeTrace {
  traceEvents: ChromeTraceEvent[];
  displayTimeUnit: 'ms';
}

export interface ChromeTraceEvent {
  name: string;
  cat: string;
  /** A complete span, a counter, an instant or metadata. */
  ph: 'X' | 'C' | 'i' | 'M';
  /** Microseconds, as is `dur`. */
  ts: number;
  dur?: number;
  pid: number;
  tid: number;
  /** An instant's scope: its thread. */
  s?: 't';
  args?: Record<string, number | string>;
}

export function toChromeTrace(events: readonly ProfileEvent[], threadName: string): ChromeTrace {
  const title: ChromeTraceEvent = {
    name: 'thread_name',
    cat: '__metadata',
    ph: 'M',
    ts: 0,
    pid: 1,
    tid: 1,
    args: { name: threadName },
  };
  return { traceEvents: [title, ...events.map(toTraceEvent)], displayTimeUnit: 'ms' };
}

function toTraceEvent(event: ProfileEvent): ChromeTraceEvent {
  const common = { name: event.name, cat: 'tickwright', ts: microseconds(event.time), pid: 1, tid: 1 };
  if (event.kind === 'counter') return { ...common, ph: 'C', args: { value: event.value } };
  if (event.kind === 'mark') return { ...common, ph: 'i', s: 't' };
  // Rounding both ends, and not the duration, keeps a span from poking out of its parent.
  return { ...common, ph: 'X', dur: microseconds(event.time + event.duration) - common.ts };
}

function microseconds(milliseconds: number): number {
  return Math.round(milliseconds * 1000);
}
