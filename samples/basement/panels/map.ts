// The site as far as the player knows it.

import { derived, type Cell, type Outlook } from 'tickwright';
import { allSources, computeSource, flatten, Machine } from '../rules/compute/index.ts';
import { Core, Uplink } from '../rules/core/index.ts';
import { circuitAt, hasCable, Outlet } from '../rules/power/index.ts';
import { Sensor, sightAt, type Sight } from '../rules/sensors/index.ts';
import { doorLevelAt, indexOf, roomAt, Site, tileAt, type Tile } from '../rules/site/index.ts';
import { STATUS_TONES } from './machines.ts';
import { figuresOf, type Figure } from './people.ts';
import { SENSOR_TONES } from './sensors.ts';
import type { Tone } from './shape.ts';

export interface Thing {
  readonly kind: 'machine' | 'outlet' | 'camera' | 'reader' | 'uplink';
  /** Which kind of machine it is. */
  readonly variant?: string;
  readonly state: string;
  readonly tone: Tone;
  /** The player lives in it. */
  readonly host?: boolean;
  /** How many machines it holds. */
  readonly members?: number;
}

/** The player has the floor plan from the start. What is in a cell shows once that has been seen. */
export interface MapCell extends Cell {
  readonly tile: Tile;
  readonly level: number;
  readonly sight: Sight;
  readonly cable?: 'live' | 'dead';
  readonly thing?: Thing;
}

export interface Floor {
  readonly name: string;
  /** Its first and last rows, walls included. */
  readonly top: number;
  readonly bottom: number;
}

export interface SiteMap {
  readonly width: number;
  readonly height: number;
  /** Row by row. It is the same list until something in it changes. */
  readonly cells: readonly MapCell[];
  readonly people: readonly Figure[];
  readonly labels: readonly { readonly text: string; readonly cell: Cell }[];
  readonly floors: readonly Floor[];
  /** Where the host is. */
  readonly home: Cell;
}

/** By each one's position in the cells. Sensors and the uplink are on the network, so they are known unseen. */
function thingsOf(world: Outlook): Map<number, Thing> {
  const things = new Map<number, Thing>();
  const place = (cell: Cell, thing: Thing): void => void things.set(indexOf(world, cell), thing);
  const { cell: way, patched } = world.get(Uplink);
  place(way, { kind: 'uplink', state: patched ? 'patched' : 'unpatched', tone: patched ? 'good' : 'mail' });
  world.each([Sensor], ({ kind, cell, state }) => place(cell, { kind, state, tone: SENSOR_TONES[state] }));
  world.each([Outlet], ({ cell, on }) => {
    if (sightAt(world, cell) !== 'unknown')
      place(cell, { kind: 'outlet', state: on ? 'on' : 'off', tone: on ? 'warn' : 'bad' });
  });
  for (const source of allSources(world)) {
    const all = flatten(source);
    place(source.cell, {
      kind: 'machine',
      variant: world.get(source.entity, Machine).kind,
      state: source.status,
      tone: STATUS_TONES[source.status],
      host: all.some(({ entity }) => entity === world.get(Core).host),
      members: all.length - 1,
    });
  }
  return things;
}

const groundOf = derived((world: Outlook) => {
  const { width, height, rooms } = world.get(Site);
  const things = thingsOf(world);
  const cells = Array.from({ length: width * height }, (_, index): MapCell => {
    const cell = { column: index % width, row: Math.floor(index / width) };
    const sight = sightAt(world, cell);
    const isWired = sight !== 'unknown' && hasCable(world, cell);
    const cable = isWired ? (circuitAt(world, cell) ? 'live' : 'dead') : undefined;
    return {
      ...cell,
      tile: tileAt(world, cell),
      level: doorLevelAt(world, cell),
      sight,
      cable,
      thing: things.get(index),
    };
  });
  const onFloors = rooms.filter(({ floor }) => floor);
  const floors = [...new Set(onFloors.map(({ floor }) => floor))].map((name): Floor => {
    const inside = cells.filter((cell) => cell.tile === 'floor' && roomAt(world, cell)?.floor === name);
    return { name, top: inside[0]!.row - 1, bottom: inside.at(-1)!.row + 1 };
  });
  const labels = onFloors.map(({ name, centre }) => ({ text: name, cell: { ...centre } }));
  return { width, height, cells, floors, labels };
});

export function mapOf(world: Outlook): SiteMap {
  const home = computeSource(world, world.get(Core).host)?.cell ?? { column: 0, row: 0 };
  return { ...groundOf(world), people: figuresOf(world), home };
}
