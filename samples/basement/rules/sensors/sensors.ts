import { content } from '#content';
import {
  component,
  integer,
  number,
  oneOf,
  record,
  string,
  struct,
  tuning,
  type Cell,
  type Entity,
  type Outlook,
} from 'tickwright';
import { CELL, isSameCell, roomAt } from '../site/index.ts';

const KINDS = ['camera', 'reader'] as const;

const SensorKind = struct({
  radius: integer(1, { min: 1, unit: 'cells' }),
  minutes: integer(1, { min: 1, about: 'How long it takes to take over.' }),
  overhead: number(0, { min: 0, about: 'The compute that holding one takes, in units a minute.' }),
  noise: number(0, { min: 0, about: 'The traffic that taking one leaves.' }),
});

export const Sensors = tuning(content.sensors, {
  startRoom: string('', { about: 'The room whose camera is held from the start.' }),
  ...record(KINDS, SensorKind),
});

export const Sensor = component('Sensor', {
  kind: oneOf(KINDS),
  cell: struct(CELL),
  state: oneOf(['free', 'taking', 'held']),
  /** The minute from which it is held. */
  dueAt: integer(),
});

export function sensorAt(world: Outlook, cell: Cell): Entity | null {
  return world.all([Sensor]).find((sensor) => isSameCell(world.get(sensor, Sensor).cell, cell)) ?? null;
}

/** As in "Storeroom camera". */
export function sensorName(world: Outlook, sensor: Entity): string {
  const { kind, cell } = world.get(sensor, Sensor);
  return `${roomAt(world, cell)?.name ?? 'Wall'} ${kind}`;
}
