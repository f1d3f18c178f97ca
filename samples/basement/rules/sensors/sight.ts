// The player sees what its sensors see, and remembers the ground that they have shown it.

import { blob, derived, fieldOfView, resource, type Cell, type Outlook, type Tick } from 'tickwright';
import { indexOf, Site, TILES } from '../site/index.ts';
import { Sensor, Sensors } from './sensors.ts';

export type Sight = 'seen' | 'remembered' | 'unknown';

/** 1 for each cell that has ever been seen. */
export const Explored = resource('Explored', { cells: blob(Uint8Array) });

const OPACITY = TILES.map((tile) =>
  tile === 'floor' || tile === 'desk' || tile === 'stairs' ? 1 : Infinity,
);

const seenCells = derived((world: Outlook) => {
  const { width, height, tiles } = world.get(Site);
  const grid = { width, height, cells: tiles, costs: OPACITY };
  const seen = new Uint8Array(width * height);
  const kinds = Sensors.read(world);
  world.each([Sensor], ({ kind, cell, state }) => {
    if (state === 'held')
      fieldOfView(grid, cell, kinds[kind].radius, (column, row) => (seen[row * width + column] = 1));
  });
  return seen;
});

export function canSee(world: Outlook, cell: Cell): boolean {
  return seenCells(world)[indexOf(world, cell)] === 1;
}

export function sightAt(world: Outlook, cell: Cell): Sight {
  if (canSee(world, cell)) return 'seen';
  return world.get(Explored).cells[indexOf(world, cell)] === 1 ? 'remembered' : 'unknown';
}

/** Remembers all that is in sight. It is due whenever more may have come into sight. */
export function explore(tick: Tick): void {
  const { cells } = tick.get(Explored);
  tick.write(Explored).cells = seenCells(tick).map((seen, i) => seen | (cells[i] ?? 0));
}
