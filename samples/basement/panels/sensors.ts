import { copy, type Entity, type Outlook } from 'tickwright';
import { Release, Sensor, sensorName, Sensors, TakeOver } from '../rules/sensors/index.ts';
import { now } from '../rules/story/index.ts';
import { duration } from './figures.ts';
import { action, type Panel, type Row, type Section } from './shape.ts';

export const SENSOR_TONES = { free: 'muted', taking: 'warn', held: 'good' } as const;

export function sensorRow(world: Outlook, sensor: Entity): Row {
  const { kind, cell, state, dueAt } = world.get(sensor, Sensor);
  const { minutes, overhead, radius } = Sensors.read(world)[kind];
  return {
    key: `sensor ${sensor}`,
    label: sensorName(world, sensor),
    value: { free: 'theirs', taking: `yours in ${duration(dueAt - now(world))}`, held: 'yours' }[state],
    tone: SENSOR_TONES[state],
    detail: `It sees ${radius} cells, and takes ${overhead} compute to hold.`,
    cell: copy(cell),
    actions: [
      state === 'free'
        ? action(world, 'Take over', TakeOver, { sensor }, duration(minutes))
        : action(world, 'Release', Release, { sensor }),
    ],
  };
}

/** From the bottom of the site up, which puts the basement's first. */
function sensorsOf(world: Outlook, title: string, kind: 'camera' | 'reader'): Section {
  const sensors = world.all([Sensor]).filter((sensor) => world.get(sensor, Sensor).kind === kind);
  return {
    title,
    rows: sensors.map((sensor) => sensorRow(world, sensor)).sort((a, b) => b.cell!.row - a.cell!.row),
  };
}

export const sensorsPanel: Panel = {
  id: 'sensors',
  title: 'Sensors',
  sections: (world) => [sensorsOf(world, 'Cameras', 'camera'), sensorsOf(world, 'Badge readers', 'reader')],
};
