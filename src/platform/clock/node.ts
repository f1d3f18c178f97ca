export { systemClock as nodeClock } from './clock.ts';
