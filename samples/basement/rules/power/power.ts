// Power floods from outlets and generators, along cable and through machines. All that it joins is one circuit.

import {
  blob,
  boolean,
  component,
  derived,
  floodFill,
  integer,
  resource,
  struct,
  type Cell,
  type Entity,
  type Grid,
  type Outlook,
  type Tick,
} from 'tickwright';
import { allMachines, kindOf, Machine } from '../compute/machine.ts';
import { Core } from '../core/core.ts';
import { CELL, indexOf, isSameCell, Site } from '../site/index.ts';

export const Outlet = component('Outlet', {
  cell: struct(CELL),
  supply: integer(0, { unit: 'W' }),
  on: boolean(true),
});

/** 1 for each cell that has cable. */
export const Wiring = resource('Wiring', { cables: blob(Uint8Array) });

/** In watts. */
export interface Circuit {
  readonly supply: number;
  /** What its powered machines draw. */
  readonly load: number;
  /** What all its machines would draw. */
  readonly demand: number;
}

export interface Power {
  readonly circuits: readonly Circuit[];
  /** For each cell, a position in `circuits` plus one, or 0 where no power comes. */
  readonly circuitNumbers: Uint16Array;
  readonly powered: ReadonlySet<Entity>;
}

interface Supply {
  readonly cell: Cell;
  readonly supply: number;
}

/** Something that the player is about to do. */
export interface Change {
  readonly stopped?: Entity | null;
  readonly removed?: Entity | null;
  /** A cell whose cable goes. */
  readonly cut?: Cell;
}

function wouldRun(world: Outlook, machine: Entity, change: Change): boolean {
  const { on, state } = world.get(machine, Machine);
  const rack = world.parentOf(machine);
  if (machine === change.stopped || machine === change.removed) return false;
  const isSound = state === 'running' || state === 'failing';
  return isSound && on && (rack === null || wouldRun(world, rack, change));
}

/** Whether it would run, given power. */
export function isWilling(world: Outlook, machine: Entity): boolean {
  return wouldRun(world, machine, {});
}

export function suppliesOf(world: Outlook, change: Change = {}): Supply[] {
  const outlets = world.all([Outlet]).map((outlet) => world.get(outlet, Outlet));
  const generators = allMachines(world)
    .filter((machine) => wouldRun(world, machine, change))
    .map((machine) => ({ cell: world.get(machine, Machine).cell, supply: kindOf(world, machine).supply }));
  return [...outlets.filter(({ on }) => on), ...generators].filter(({ supply }) => supply > 0);
}

function conductorsOf(world: Outlook, { cut, removed }: Change): Grid {
  const { width, height } = world.get(Site);
  const cells = world.get(Wiring).cables.slice();
  if (cut) cells[indexOf(world, cut)] = 0;
  for (const machine of allMachines(world))
    if (machine !== removed) cells[indexOf(world, world.get(machine, Machine).cell)] = 1;
  for (const outlet of world.all([Outlet])) cells[indexOf(world, world.get(outlet, Outlet).cell)] = 1;
  return { width, height, cells, costs: [Infinity, 1] };
}

/** The host and its racks come first, and then the oldest, so a new machine never puts out an old one. */
function inOrderOfService(world: Outlook): Set<Entity> {
  const first: Entity[] = [];
  for (let machine = world.get(Core).host; world.has(machine, Machine); machine = world.parentOf(machine!))
    first.unshift(machine!);
  return new Set([...first, ...allMachines(world)]);
}

export function powerAfter(world: Outlook, change: Change): Power {
  const grid = conductorsOf(world, change);
  const circuits: { supply: number; load: number; demand: number }[] = [];
  const circuitNumbers = new Uint16Array(grid.width * grid.height);
  const circuitOf = (cell: Cell) => circuits[circuitNumbers[indexOf(world, cell)]! - 1];
  for (const { cell, supply } of suppliesOf(world, change)) {
    if (!circuitOf(cell)) {
      const number = circuits.push({ supply: 0, load: 0, demand: 0 });
      floodFill(grid, cell, (column, row) => (circuitNumbers[row * grid.width + column] = number));
    }
    circuitOf(cell)!.supply += supply;
  }

  const powered = new Set<Entity>();
  for (const machine of inOrderOfService(world)) {
    const circuit = circuitOf(world.get(machine, Machine).cell);
    if (!circuit || !wouldRun(world, machine, change)) continue;
    const { draw } = kindOf(world, machine);
    const rack = world.parentOf(machine);
    circuit.demand += draw;
    if (circuit.load + draw > circuit.supply || (rack !== null && !powered.has(rack))) continue;
    circuit.load += draw;
    powered.add(machine);
  }
  return { circuits, circuitNumbers, powered };
}

export const powerOf = derived((world: Outlook) => powerAfter(world, {}));

export function circuitAt(world: Outlook, cell: Cell): Circuit | undefined {
  const { circuits, circuitNumbers } = powerOf(world);
  const number = circuitNumbers[indexOf(world, cell)];
  return number ? circuits[number - 1] : undefined;
}

export function isPowered(world: Outlook, machine: Entity | null): boolean {
  return machine !== null && powerOf(world).powered.has(machine);
}

export function hasCable(world: Outlook, cell: Cell): boolean {
  return world.get(Wiring).cables[indexOf(world, cell)] === 1;
}

export function setCable(tick: Tick, cell: Cell, laid: boolean): void {
  tick.write(Wiring).cables[indexOf(tick, cell)] = laid ? 1 : 0;
}

export function outletAt(world: Outlook, cell: Cell): Entity | null {
  return world.all([Outlet]).find((outlet) => isSameCell(world.get(outlet, Outlet).cell, cell)) ?? null;
}
