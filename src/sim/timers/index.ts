export { hasTimeScales, hitStop, stepOf, TimeScale, WorldTime } from './time-scale.ts';
export type { Timed } from './time-scale.ts';
