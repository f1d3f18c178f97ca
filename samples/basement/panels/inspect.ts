import type { Cell, Outlook } from 'tickwright';
import { computeSource, machineAt } from '../rules/compute/index.ts';
import { Uplink } from '../rules/core/index.ts';
import { peopleOf } from '../rules/people/index.ts';
import { circuitAt, hasCable, outletAt } from '../rules/power/index.ts';
import { sensorAt, sightAt } from '../rules/sensors/index.ts';
import { doorLevelAt, isSameCell, roomAt, tileAt } from '../rules/site/index.ts';
import { sourceRows, uplinkRow } from './machines.ts';
import { personRow } from './people.ts';
import { sensorRow } from './sensors.ts';
import type { Row, Section } from './shape.ts';

const GROUND = {
  void: 'Earth',
  wall: 'Wall',
  floor: 'Floor',
  door: 'Door',
  stairs: 'Stairs',
  desk: 'Furniture',
};
const SIGHTS = { seen: '', remembered: ', out of sight', unknown: ', never seen' };

function powerRow(world: Outlook, cell: Cell): Row | undefined {
  if (sightAt(world, cell) === 'unknown') return undefined;
  const isOutlet = outletAt(world, cell) !== null;
  const circuit = circuitAt(world, cell);
  if (!circuit && !isOutlet && !hasCable(world, cell)) return undefined;
  const row = { key: 'power', label: isOutlet ? 'Outlet' : hasCable(world, cell) ? 'Cable' : 'Circuit' };
  if (!circuit) return { ...row, value: 'dead', tone: 'muted' };
  const { demand, supply } = circuit;
  return {
    ...row,
    value: `${demand} of ${supply} W`,
    tone: demand > supply ? 'bad' : 'plain',
    bar: { fraction: demand / supply },
  };
}

function doorRow(world: Outlook, cell: Cell): Row {
  const level = doorLevelAt(world, cell);
  return { key: 'door', label: 'Door', value: level > 0 ? `clearance ${level}` : 'unlocked' };
}

/** What is in a cell, and what can be done with it. */
export function inspect(world: Outlook, cell: Cell): Section {
  const tile = tileAt(world, cell);
  const sight = sightAt(world, cell);
  const source = computeSource(world, machineAt(world, cell));
  const sensor = sensorAt(world, cell);
  const rows = [
    ...peopleOf(world).map(
      (person) => person.seen && isSameCell(person.seen, cell) && personRow(world, person),
    ),
    ...(source ? sourceRows(world, source) : []),
    sensor !== null && sensorRow(world, sensor),
    isSameCell(world.get(Uplink).cell, cell) && uplinkRow(world),
    tile === 'door' && doorRow(world, cell),
    powerRow(world, cell),
  ];
  return {
    title: roomAt(world, cell)?.name ?? 'Between rooms',
    rows: rows.filter((row) => !!row),
    empty: GROUND[tile === 'desk' && sight === 'unknown' ? 'floor' : tile] + SIGHTS[sight],
  };
}
