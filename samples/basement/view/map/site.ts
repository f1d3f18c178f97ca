// The building and what stands in it, as far as the player can see or remembers it.

import type { Cell, Outlook } from 'tickwright';
import type { MapCell, SiteMap } from '../../panels/index.ts';
import { roomAt } from '../../rules/site/index.ts';
import { SIGNAL, TONES } from '../look.ts';
import { CABLES, DOORS, floorOf, furnitureOf, lampOf, machineOf } from './looks.ts';
import { LAYER, type Painter } from './painter.ts';

/** Up, right, down and left: the order of the bits in the names of walls and cables. */
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
] as const;
const SHADES = { seen: '#ffffff', remembered: '#a4aec6', unknown: '#6f7a98' };

export function drawSite(painter: Painter, world: Outlook, map: SiteMap): void {
  const cellAt = ({ column, row }: Cell): MapCell | undefined =>
    column >= 0 && column < map.width ? map.cells[row * map.width + column] : undefined;
  const sidesWhere = ({ column, row }: Cell, holds: (other?: MapCell) => unknown): number =>
    SIDES.reduce(
      (bits, [x, y], side) =>
        holds(cellAt({ column: column + x, row: row + y })) ? bits | (1 << side) : bits,
      0,
    );

  for (const cell of map.cells) {
    const { tile, sight, column, row, cable } = cell;
    if (tile === 'void') continue;
    const room = roomAt(world, cell)?.id;
    const shade = { tint: SHADES[sight] };
    if (tile === 'wall') {
      painter.tile(`wall-${sidesWhere(cell, (other) => other?.tile !== 'wall')}`, cell, LAYER.floor, shade);
    } else if (tile === 'stairs') painter.tile('stairs', cell, LAYER.floor, shade);
    else {
      const variant = (column * 7 + row * 13 + column * row) % 4;
      painter.tile(`${floorOf(room)}-${variant}`, cell, LAYER.floor, shade);
    }
    if (tile === 'desk' && sight !== 'unknown')
      painter.tile(`${furnitureOf(room)}-${(column + row) % 2}`, cell, LAYER.thing, shade);
    if (tile === 'door') {
      const across =
        cellAt({ column: column - 1, row })?.tile === 'wall' ||
        cellAt({ column: column + 1, row })?.tile === 'wall';
      const look = { tint: DOORS[cell.level], opacity: sight === 'seen' ? 1 : 0.35 };
      painter.tile(across ? 'door-across' : 'door-along', cell, LAYER.cable, look);
    }
    if (cable) {
      const joined = sidesWhere(cell, (other) => other?.cable ?? conducts(other));
      painter.tile(`cable-${joined}`, cell, LAYER.cable, { tint: CABLES[cable] });
    }
    drawThing(painter, cell);
  }
  for (const { text, cell } of map.labels)
    painter.words(text.toUpperCase(), cell, LAYER.cable, { scale: 0.44, tint: TONES.info, opacity: 0.7 });
}

function conducts(cell: MapCell | undefined): boolean {
  return cell?.thing?.kind === 'machine' || cell?.thing?.kind === 'outlet';
}

function drawThing(painter: Painter, cell: MapCell): void {
  const { thing } = cell;
  if (!thing) return;
  const name = thing.kind === 'machine' ? machineOf(thing.variant) : thing.kind;
  const tint = lampOf(thing.tone);
  painter.tile(name, cell, LAYER.thing, { opacity: thing.state === 'installing' ? 0.4 : 1 });
  if (thing.tone !== 'muted') {
    painter.tile(`${name}-lit`, cell, LAYER.lamp, { tint });
    painter.glow(cell, { tint, opacity: 0.22, scale: 2.8 });
  }
  if (thing.members) {
    const corner = { column: cell.column + 0.35, row: cell.row + 0.3 };
    painter.words(`${thing.members}`, corner, LAYER.words, { scale: 0.5, tint: SIGNAL, opacity: 1 });
  }
}
