// What each cell of the map looks like. In a wide window a cell is two columns, which makes it square.

import type { Style } from 'tickwright/terminal';
import type { MapCell, SiteMap, Thing } from '../panels/index.ts';
import { SIGNAL, TONES } from './look.ts';

/** A cell's one or two characters, and their style. */
type Glyph = readonly [string, Style];

/** By which neighbours it joins: 1 up, 2 down, 4 left and 8 right. */
const WALLS = '■│││─┘┐┤─└┌├─┴┬┼';
const CABLES = '═║║║═╝╗╣═╚╔╠═╩╦╬';
const RIGHT = 8;

const LIGHT = {
  seen: { color: '#7f93b3', background: '#1a2637' },
  remembered: { color: '#56657d', background: '#10161f' },
  unknown: { color: '#3d4a5e' },
} as const;

export const LEGEND = [
  ['@', 'you'],
  ['a-z', 'machine'],
  ['¤', 'outlet'],
  ['═', 'cable'],
  ['◉ ○', 'camera'],
  ['1-3', 'locked door'],
  ['▲', 'uplink'],
  ['A-Z', 'person'],
] as const;

function joins(map: SiteMap, { column, row }: MapCell, isKin: (cell: MapCell) => boolean): number {
  const at = (x: number, y: number): number => {
    const cell = column + x >= 0 && column + x < map.width && map.cells[(row + y) * map.width + column + x];
    return cell && isKin(cell) ? 1 : 0;
  };
  return at(0, -1) + 2 * at(0, 1) + 4 * at(-1, 0) + RIGHT * at(1, 0);
}

function line(set: string, ways: number): string {
  return set[ways]! + (ways & RIGHT ? set[RIGHT] : ' ');
}

const isSolid = ({ tile }: MapCell): boolean => tile === 'wall' || tile === 'door';
const conducts = ({ cable, thing }: MapCell): boolean =>
  !!cable || thing?.kind === 'machine' || thing?.kind === 'outlet';

const doorMark = (level: number): string => (level > 0 ? `${level}` : '+');

function markOf({ kind, variant, state, host, members }: Thing, level: number): string {
  if (kind === 'machine') return (host ? '@' : variant![0]!) + (members || '');
  if (kind === 'camera') return state === 'free' ? '○' : '◉';
  return { reader: doorMark(level), outlet: '¤', uplink: '▲' }[kind];
}

function glyphOf(map: SiteMap, cell: MapCell): Glyph {
  const { tile, sight, cable, thing, level } = cell;
  const light = LIGHT[sight];
  if (thing) {
    const tone = thing.host ? { color: SIGNAL } : TONES[thing.tone];
    return [markOf(thing, level), { ...light, ...tone, bold: true }];
  }
  if (cable)
    return [
      line(CABLES, joins(map, cell, conducts)),
      { ...light, ...TONES[cable === 'live' ? 'warn' : 'muted'] },
    ];
  if (tile === 'wall') return [line(WALLS, joins(map, cell, isSolid)), { color: light.color }];
  if (tile === 'door') return [doorMark(level), { ...light, ...TONES.muted }];
  if (tile === 'stairs') return ['≡', { ...light, ...TONES.muted }];
  if (tile === 'desk' && sight !== 'unknown') return ['▄▄', light];
  return [tile === 'floor' && sight === 'seen' ? '·' : ' ', light];
}

const known = new WeakMap<SiteMap['cells'], Glyph[]>();

/** One for each of the map's cells. */
export function glyphsOf(map: SiteMap): readonly Glyph[] {
  if (!known.has(map.cells))
    known.set(
      map.cells,
      map.cells.map((cell) => glyphOf(map, cell)),
    );
  return known.get(map.cells)!;
}
