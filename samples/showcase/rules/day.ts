import {
  DirectionalLight,
  Fog,
  number,
  Quat,
  resource,
  Sky,
  system,
  tag,
  TAU,
  Transform3,
  wrap,
  type Tick,
} from 'tickwright';
import { Controls } from './controls.ts';
import { isIndoors, Outdoors } from './study.ts';

const HOURS_A_SECOND = 1.2;
const NOON_HEIGHT = 0.8;
const SUNSET_YAW = 3.47;

export const Day = resource('Day', { hour: number(17.42, { min: 0, max: 24 }) });
export const Sun = tag('Sun');

/** Radians above the horizon. */
export const sunHeightAt = (hour: number) => NOON_HEIGHT * Math.sin(((hour - 6) / 24) * TAU);

const sunRotationAt = (hour: number) =>
  Quat.fromEuler(-sunHeightAt(hour), SUNSET_YAW + ((18 - hour) / 24) * TAU, 0);

export function spawnDay(tick: Tick) {
  const rotation = sunRotationAt(tick.get(Day).hour);
  tick.spawn(Sun, Outdoors, Transform3({ rotation }), DirectionalLight({ color: '#fff0c8', intensity: 6 }));
  // The sky follows the sun, and the fog takes the sky's colour.
  tick.spawn(
    Outdoors,
    Sky({ zenith: '#3aa8f5', horizon: '#f0e6d2', sunset: '#ffa42e', night: '#2c3f74', ground: '#4f7f86' }),
    Fog({ start: 30, density: 0.005, falloff: 25 }),
  );
}

export const turnSun = system('turnSun', (tick) => {
  const { clock } = tick.input(Controls);
  if (clock === 0 || isIndoors(tick)) return;
  const day = tick.write(Day);
  day.hour = wrap(day.hour + clock * HOURS_A_SECOND * tick.dt, 0, 24);
  tick.write(tick.one([Sun]), Transform3).rotation = sunRotationAt(day.hour);
});
