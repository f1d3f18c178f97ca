import { content } from '#content';
import {
  boolean,
  childOf,
  component,
  derived,
  integer,
  map,
  number,
  oneOf,
  record,
  refuse,
  resource,
  string,
  struct,
  tuning,
  type Cell,
  type Entity,
  type Frozen,
  type Outlook,
  type Tick,
  type ValueOf,
} from 'tickwright';
import { CELL, indexOf } from '../site/index.ts';

export const EMISSIONS = ['power', 'heat', 'traffic'] as const;
/** What a running machine gives away in an hour. */
export type Signature = Readonly<Record<(typeof EMISSIONS)[number], number>>;

const MachineKind = struct({
  name: string(),
  about: string(),
  forSale: boolean(true),
  cost: integer(0, { min: 0 }),
  parts: integer(0, { min: 0 }),
  level: integer(0, { min: 0, about: 'The research that it needs.' }),
  minutes: integer(0, { min: 0, about: 'How long it takes to install.' }),
  capacity: number(0, { min: 0, about: 'Units of compute in a minute.' }),
  reliability: number(1, { min: 0, max: 1, about: 'Its chance of getting through a day with no fault.' }),
  draw: integer(0, { min: 0, unit: 'W' }),
  supply: integer(0, { min: 0, unit: 'W' }),
  signature: struct(record(EMISSIONS, number(0, { min: 0 }))),
  size: integer(1, { min: 1, about: 'The slots that it takes. It fits only in something larger.' }),
  slots: integer(0, { min: 0, about: 'Room for other machines.' }),
  muffle: number(0, { min: 0, max: 1, about: "The share of its members' signatures that it hides." }),
});
export type MachineKind = Frozen<ValueOf<typeof MachineKind>>;

export const Machines = tuning(content.machines, {
  kinds: map(string(), MachineKind),
  failingMinutes: integer(480, { min: 1, about: 'From a fault to a breakdown.' }),
  failingCapacity: number(0.5, { min: 0, max: 1 }),
  repairShare: number(0.25, { min: 0, about: "A repair's share of the price." }),
  idleSignature: number(0.3, {
    min: 0,
    max: 1,
    about: 'The share of its signature that an idle machine has.',
  }),
});

/** One in a rack is the rack's child, and shares its cell. */
export const Machine = component('Machine', {
  kind: string(),
  cell: struct(CELL),
  /** Rises with each machine. The oldest get power first. */
  serial: integer(),
  state: oneOf(['running', 'installing', 'failing', 'broken']),
  /** The minute at which it is installed, or breaks down. */
  dueAt: integer(),
  on: boolean(true),
  /** It is on the company's books, so it leaves no signature. */
  sanctioned: boolean(),
});

const Serials = resource('Serials', { last: integer() });

export function kindOf(world: Outlook, machine: Entity): MachineKind {
  const { kind } = world.get(machine, Machine);
  const found = Machines.read(world).kinds.get(kind);
  return (
    found ?? Machines.fail(['kinds'], `there is no "${kind}".`, 'Add it, or mend the layout that names it.')
  );
}

export function machineName(world: Outlook, machine: Entity): string {
  return `${kindOf(world, machine).name} ${world.get(machine, Machine).serial}`;
}

/** Oldest first, which puts a rack before its members. */
export const allMachines = derived((world: Outlook): readonly Entity[] =>
  world.all([Machine]).sort((a, b) => world.get(a, Machine).serial - world.get(b, Machine).serial),
);

const outermost = derived((world: Outlook) => {
  const free = allMachines(world).filter((machine) => world.parentOf(machine) === null);
  return new Map(free.map((machine) => [indexOf(world, world.get(machine, Machine).cell), machine]));
});

/** The outermost machine in a cell. */
export function machineAt(world: Outlook, cell: Cell): Entity | null {
  return outermost(world).get(indexOf(world, cell)) ?? null;
}

export function addMachine(tick: Tick, kind: string, cell: Cell, rack: Entity | null = null): Entity {
  const serial = ++tick.write(Serials).last;
  const machine = tick.spawn(Machine({ kind, serial, cell: { column: cell.column, row: cell.row } }));
  if (rack !== null) tick.add(machine, childOf(rack));
  return machine;
}

/** A rack's members go with it. The core finds out by itself if it has lost its host. */
export function removeMachine(tick: Tick, machine: Entity): void {
  tick.despawn(machine);
}

export function refuseIfNoMachine(world: Outlook, machine: Entity | null) {
  return world.has(machine, Machine) ? undefined : refuse('no-machine', 'That is not a machine.');
}
