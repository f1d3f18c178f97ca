import {
  blob,
  boolean,
  component,
  derived,
  integer,
  list,
  resource,
  string,
  struct,
  type Cell,
  type Frozen,
  type Grid,
  type Outlook,
  type Tick,
  type ValueOf,
} from 'tickwright';
import { Layouts } from './layouts.ts';

export const TILES = ['void', 'wall', 'floor', 'door', 'stairs', 'desk'] as const;
export type Tile = (typeof TILES)[number];

export const TOP_CLEARANCE = 3;

/** A cell, as the fields of a component or a command. Row 0 is at the top. */
export const CELL = { column: integer(0, { min: 0, max: 255 }), row: integer(0, { min: 0, max: 255 }) };

const Room = struct({
  id: string(),
  name: string(),
  floor: string(),
  buildable: boolean(),
  centre: struct(CELL),
  /** Where people stand. */
  spots: list(struct(CELL)),
});
export type Room = Frozen<ValueOf<typeof Room>>;

/** The whole building on one grid, with its floors joined by stairs. Each blob has a number for each cell. */
export const Site = resource('Site', {
  width: integer(),
  height: integer(),
  /** A position in `TILES`. */
  tiles: blob(Uint8Array),
  /** The clearance that a door asks for. */
  levels: blob(Uint8Array),
  /** A position in `rooms`, plus one, or 0 in a wall or outside. */
  roomNumbers: blob(Uint8Array),
  rooms: list(Room),
});

/** Where something that moves is now. What stands still holds its own cell, so that what follows from it is seldom redone. */
export const Place = component('Place', CELL);

/** The cell's position in a blob, or -1 off the site. */
export function indexOf(world: Outlook, { column, row }: Cell): number {
  const { width, height } = world.get(Site);
  return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
}

export function isSameCell(a: Cell, b: Cell): boolean {
  return a.column === b.column && a.row === b.row;
}

export function tileAt(world: Outlook, cell: Cell): Tile {
  return TILES[world.get(Site).tiles[indexOf(world, cell)] ?? 0]!;
}

export function doorLevelAt(world: Outlook, cell: Cell): number {
  return world.get(Site).levels[indexOf(world, cell)] ?? 0;
}

export function roomAt(world: Outlook, cell: Cell): Room | undefined {
  const { rooms, roomNumbers } = world.get(Site);
  const number = roomNumbers[indexOf(world, cell)];
  return number ? rooms[number - 1] : undefined;
}

export function roomById(world: Outlook, id: string): Room {
  const room = world.get(Site).rooms.find((each) => each.id === id);
  return (
    room ?? Layouts.fail(['root'], `the site has no room "${id}".`, 'Add it, or mend the file that names it.')
  );
}

export function setTile(tick: Tick, cell: Cell, tile: Tile, level = 0): void {
  const site = tick.write(Site);
  site.tiles[indexOf(tick, cell)] = TILES.indexOf(tile);
  site.levels[indexOf(tick, cell)] = level;
}

export function setDoorLevel(tick: Tick, cell: Cell, level: number): void {
  setTile(tick, cell, 'door', level);
}

export function isWalkable(tile: Tile): boolean {
  return tile === 'floor' || tile === 'door' || tile === 'stairs';
}

const walkGrids = derived((world: Outlook): readonly Grid[] => {
  const { width, height, tiles, levels } = world.get(Site);
  return Array.from({ length: TOP_CLEARANCE + 1 }, (_, clearance) => {
    const cells = Uint8Array.from(tiles, (tile, i) =>
      isWalkable(TILES[tile]!) && levels[i]! <= clearance ? 0 : 1,
    );
    return { width, height, cells };
  });
});

/** Where someone with that clearance may walk. It is the same object until a door changes. */
export function walkGrid(world: Outlook, clearance: number): Grid {
  return walkGrids(world)[Math.min(clearance, TOP_CLEARANCE)]!;
}
