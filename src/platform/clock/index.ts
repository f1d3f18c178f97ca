export { systemClock } from './clock.ts';
export type { Clock } from './clock.ts';
export { atFixedRate } from './fixed-rate.ts';
export type { FixedRateOptions } from './fixed-rate.ts';
