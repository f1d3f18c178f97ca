export type { ChromeTrace, ChromeTraceEvent } from './chrome-trace.ts';
export type { ProfileEvent } from './events.ts';
export { Profiler } from './profiler.ts';
export type { ProfilerOptions } from './profiler.ts';
export type { ProfileRow } from './summary.ts';
