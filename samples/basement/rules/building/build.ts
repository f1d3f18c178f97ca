import {
  command,
  component,
  oneOf,
  integer,
  refuse,
  string,
  struct,
  type Cell,
  type Entity,
  type Outlook,
  type Tick,
} from 'tickwright';
import { addMachine, kindOf, Machine, machineAt, type MachineKind } from '../compute/machine.ts';
import { computeSource, flatten } from '../compute/sources.ts';
import { Uplink } from '../core/transfers.ts';
import { leaveSignature } from '../detection/signatures.ts';
import { hasCable, outletAt, setCable } from '../power/power.ts';
import { explore, Sensor, sensorAt, sightAt } from '../sensors/index.ts';
import {
  CELL,
  doorLevelAt,
  isSameCell,
  isWalkable,
  roomAt,
  setDoorLevel,
  tileAt,
  TILES,
} from '../site/index.ts';
import { now, refuseIfOver } from '../story/index.ts';
import { pay } from './budget.ts';
import { itemOf, refuseIfUnavailable, type Item } from './catalogue.ts';

/** A door that the player built, with what was there before. One with a lock is a `Sensor` too. */
export const FittedDoor = component('FittedDoor', {
  cell: struct(CELL),
  was: oneOf(TILES),
  level: integer(),
});

export function fittedDoorAt(world: Outlook, cell: Cell): Entity | null {
  return world.all([FittedDoor]).find((door) => isSameCell(world.get(door, FittedDoor).cell, cell)) ?? null;
}

export function refuseIfUnknown(world: Outlook, cell: Cell) {
  return sightAt(world, cell) === 'unknown'
    ? refuse('unseen', 'Take a camera to see there first.')
    : undefined;
}

function hasFixture(world: Outlook, cell: Cell): boolean {
  const isCamera = world.find(sensorAt(world, cell), Sensor)?.kind === 'camera';
  return isCamera || outletAt(world, cell) !== null || isSameCell(world.get(Uplink).cell, cell);
}

/** The innermost rack in a cell that has room for this kind. */
function rackFor(world: Outlook, cell: Cell, { size }: MachineKind): Entity | null {
  const outermost = computeSource(world, machineAt(world, cell));
  const racks = outermost ? flatten(outermost).reverse() : [];
  return (
    racks.find(({ entity, freeSlots }) => freeSlots >= size && kindOf(world, entity).size > size)?.entity ??
    null
  );
}

function refuseMachine(world: Outlook, cell: Cell, kind: MachineKind) {
  if (tileAt(world, cell) !== 'floor') return refuse('not-floor', 'Machines stand on the floor.');
  if (!roomAt(world, cell)?.buildable) return refuse('in-plain-sight', 'Too many people come through here.');
  const there = machineAt(world, cell);
  if (there === null)
    return hasFixture(world, cell) ? refuse('occupied', 'Something is there already.') : undefined;
  if (rackFor(world, cell, kind) !== null) return undefined;
  const { name, slots } = kindOf(world, there);
  return slots > 0
    ? refuse('no-slot', `The ${name.toLowerCase()} has no room for it.`)
    : refuse('occupied', 'Something is there already.');
}

function refuseCable(world: Outlook, cell: Cell) {
  if (!isWalkable(tileAt(world, cell))) return refuse('not-floor', 'Cable runs on floors and under doors.');
  if (hasCable(world, cell)) return refuse('occupied', 'There is cable there already.');
  const conducts = machineAt(world, cell) !== null || outletAt(world, cell) !== null;
  return conducts ? refuse('occupied', 'That passes power on by itself.') : undefined;
}

function refuseDoor(world: Outlook, cell: Cell, level: number) {
  const tile = tileAt(world, cell);
  if (fittedDoorAt(world, cell) !== null) return refuse('occupied', 'Demolish your door first.');
  if (tile === 'door')
    return level > doorLevelAt(world, cell)
      ? undefined
      : refuse('no-stronger', 'It is no stronger than this door.');
  const { column, row } = cell;
  const isFloor = (x: number, y: number): boolean =>
    tileAt(world, { column: column + x, row: row + y }) === 'floor';
  const joins = (isFloor(-1, 0) && isFloor(1, 0)) || (isFloor(0, -1) && isFloor(0, 1));
  return tile === 'wall' && joins
    ? undefined
    : refuse('not-wall', 'A door goes in a wall between two floors.');
}

function refusePlace(world: Outlook, cell: Cell, item: Item) {
  if (item.sort === 'machine') return refuseMachine(world, cell, item.machine);
  return item.sort === 'door' ? refuseDoor(world, cell, item.level) : refuseCable(world, cell);
}

function fitDoor(tick: Tick, cell: Cell, level: number): void {
  const door = tick.spawn(FittedDoor({ cell, was: tileAt(tick, cell), level: doorLevelAt(tick, cell) }));
  setDoorLevel(tick, cell, level);
  const reader = sensorAt(tick, cell);
  if (reader !== null) tick.write(reader, Sensor).state = 'held';
  else if (level > 0) tick.add(door, Sensor({ kind: 'reader', cell, state: 'held' }));
  explore(tick);
}

export const Build = command(
  'build',
  { item: string('cable', { maxLength: 64 }), ...CELL },
  {
    check(world, { item: id, ...cell }) {
      const item = itemOf(world, id);
      if (!item) return refuse('no-such-item', 'That is not for sale.');
      return (
        refuseIfOver(world) ??
        refuseIfUnknown(world, cell) ??
        refusePlace(world, cell, item) ??
        refuseIfUnavailable(world, item)
      );
    },
    run(tick, { item: id, ...cell }) {
      const item = itemOf(tick, id)!;
      pay(tick, item);
      leaveSignature(tick, {
        channel: 'physical',
        size: item.noise,
        cell,
        cause: item.sort === 'cable' ? 'new cable' : `a new ${item.sort}`,
      });
      if (item.sort === 'cable') return setCable(tick, cell, true);
      if (item.sort === 'door') return fitDoor(tick, cell, item.level);
      const machine = addMachine(tick, id, cell, rackFor(tick, cell, item.machine));
      Object.assign(tick.write(machine, Machine), {
        state: 'installing',
        dueAt: now(tick) + item.machine.minutes,
      });
    },
  },
);
