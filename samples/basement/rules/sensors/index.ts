export { Sensor, sensorAt, sensorName, Sensors } from './sensors.ts';
export { canSee, explore, sightAt } from './sight.ts';
export type { Sight } from './sight.ts';
export { finishTakeovers, Release, releaseSensor, TakeOver } from './takeover.ts';
