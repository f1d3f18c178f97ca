// A layout is a room, drawn in characters, or a group of other layouts. Floors and wings are groups.

import { content } from '#content';
import {
  boolean,
  integer,
  list,
  map,
  string,
  struct,
  tuning,
  union,
  type Frozen,
  type ValueOf,
} from 'tickwright';

const Layout = union({
  room: {
    name: string(),
    buildable: boolean(false, { about: 'Whether the player may put machines here.' }),
    supply: integer(0, { min: 0, unit: 'W', about: 'What each outlet here gives.' }),
    machines: map(string(), string(), [], {
      about: 'The kind of machine that a letter of the plan stands for.',
    }),
    plan: list(string(), [], {
      about:
        '# wall, . floor, 0-3 door, > stairs, = desk, o where people stand, + cable, P outlet, C camera, U uplink.',
    }),
  },
  group: {
    floor: string('', { about: 'The floor that its rooms are on, if it is one.' }),
    parts: list(
      struct({
        layout: string(),
        column: integer(0, { min: 0 }),
        row: integer(0, { min: 0 }),
        id: string('', { about: "For a layout's second use: a room's id, or a prefix for a group's rooms." }),
      }),
    ),
  },
});

export const Layouts = tuning(content.site, { root: string('site'), layouts: map(string(), Layout) });

export type Layout = Frozen<ValueOf<typeof Layout>>;

/** A room, with its top left corner on the site. */
export interface PlacedRoom extends Extract<Layout, { kind: 'room' }> {
  readonly id: string;
  /** Its key in `layouts`. */
  readonly layout: string;
  readonly floor: string;
  readonly column: number;
  readonly row: number;
}

/** Every room of a layout, however deep it lies. */
export function roomsOf(layouts: ReadonlyMap<string, Layout>, root: string): PlacedRoom[] {
  const rooms: PlacedRoom[] = [];
  const place = (
    path: readonly string[],
    id: string,
    prefix: string,
    floor: string,
    column: number,
    row: number,
  ): void => {
    const name = path.at(-1)!;
    const namedAt = path.length > 1 ? ['layouts', path.at(-2)!, 'parts'] : ['root'];
    const layout =
      layouts.get(name) ?? Layouts.fail(namedAt, `there is no layout "${name}".`, 'Name one of "layouts".');
    if (path.indexOf(name) < path.length - 1)
      Layouts.fail(namedAt, `a layout contains itself (${path.join(' > ')}).`, 'Take that part out.');
    if (layout.kind === 'room') {
      rooms.push({ ...layout, id: prefix + (id || name), layout: name, floor, column, row });
      return;
    }
    const inner = id ? `${prefix}${id}/` : prefix;
    for (const part of layout.parts)
      place(
        [...path, part.layout],
        part.id,
        inner,
        layout.floor || floor,
        column + part.column,
        row + part.row,
      );
  };
  place([root], '', '', '', 0, 0);
  const twice = rooms.find(({ id }, index) => rooms.findIndex((room) => room.id === id) < index);
  if (twice)
    Layouts.fail(['layouts', twice.layout], `two rooms are called "${twice.id}".`, 'Give one part an "id".');
  return rooms;
}
