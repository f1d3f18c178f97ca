import type { Cell, Tick } from 'tickwright';
import { Layouts, type PlacedRoom } from './layouts.ts';
import { CELL, indexOf, setTile, Site, tileAt, type Tile } from './site.ts';

/** Something that stands in a room from the start. The rules that own its kind set it up. */
export type Fixture = Cell &
  (
    | { readonly kind: 'cable' | 'camera' | 'uplink' | 'reader' }
    | { readonly kind: 'outlet'; readonly supply: number }
    | { readonly kind: 'machine'; readonly machine: string }
  );

const MOST_ROOMS = 255;
const TILE_OF: Readonly<Record<string, Tile>> = { ' ': 'void', '#': 'wall', '>': 'stairs', '=': 'desk' };

/** Fills `Site` from the rooms' plans. Rooms may share walls, and a door in either plan opens the wall. */
export function laySite(tick: Tick, rooms: readonly PlacedRoom[]): Fixture[] {
  const width = Math.max(...rooms.flatMap(({ column, plan }) => plan.map((line) => column + line.length)));
  const height = Math.max(...rooms.map(({ row, plan }) => row + plan.length));
  if (rooms.length > MOST_ROOMS || Math.max(width, height) > CELL.column.options.max! + 1)
    Layouts.fail(['root'], 'the site is too large.', `Keep to ${MOST_ROOMS} rooms, and 256 cells each way.`);
  const blank = new Uint8Array(width * height);
  Object.assign(tick.write(Site), {
    width,
    height,
    tiles: blank,
    levels: blank,
    roomNumbers: blank,
    rooms: [],
  });
  return rooms.flatMap((room) => layRoom(tick, room));
}

function layRoom(tick: Tick, room: PlacedRoom): Fixture[] {
  const { id, name, floor, buildable, plan } = room;
  const site = tick.write(Site);
  const fixtures: Fixture[] = [];
  const spots: Cell[] = [];
  plan.forEach((line, y) =>
    [...line].forEach((mark, x) => {
      const cell = { column: room.column + x, row: room.row + y };
      const level = '0123'.indexOf(mark);
      const tile = level >= 0 ? 'door' : (TILE_OF[mark] ?? 'floor');
      const before = tileAt(tick, cell);
      if (tile === 'void' || (tile === 'wall' && before !== 'void')) return;
      if (before !== 'void' && before !== 'wall')
        Layouts.fail(
          ['layouts', room.layout, 'plan', y],
          `"${id}" overlaps another room at column ${cell.column}, row ${cell.row}.`,
          'Move one. Rooms may share only walls.',
        );
      setTile(tick, cell, tile, Math.max(level, 0));
      if (tile !== 'wall') site.roomNumbers[indexOf(tick, cell)] = site.rooms.length + 1;
      if (level > 0) fixtures.push({ ...cell, kind: 'reader' });
      else if (mark === 'o') spots.push(cell);
      else if (tile === 'floor' && mark !== '.') fixtures.push(fixtureOf(room, mark, cell));
    }),
  );
  const centre = { column: room.column + ((plan[0]?.length ?? 0) >> 1), row: room.row + (plan.length >> 1) };
  site.rooms.push({ id, name, floor, buildable, centre, spots: spots.length > 0 ? spots : [centre] });
  return fixtures;
}

function fixtureOf(room: PlacedRoom, mark: string, cell: Cell): Fixture {
  if (mark === '+') return { ...cell, kind: 'cable' };
  if (mark === 'C') return { ...cell, kind: 'camera' };
  if (mark === 'U') return { ...cell, kind: 'uplink' };
  if (mark === 'P') return { ...cell, kind: 'outlet', supply: room.supply };
  const machine =
    room.machines.get(mark) ??
    Layouts.fail(
      ['layouts', room.layout, 'plan', cell.row - room.row],
      `"${mark}" stands for nothing.`,
      `Name it in the room's "machines".`,
    );
  return { ...cell, kind: 'machine', machine };
}
