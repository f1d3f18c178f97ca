/** The window's side, in pixels. */
export const SIZE = 1024;
export const CELLS = 1000;
export const TILE = 16;
export const LAYERS = 3;
/** The tileset is this many tiles a side. */
export const SHEET = 8;

/** One more than the tile's id, or 0. The first layer is full, the next a half and the last a quarter. */
export function tileAt(layer: number, column: number, row: number): number {
  let hash =
    Math.imul(column + 1, 0x9e3779b1) ^ Math.imul(row + 1, 0x85ebca6b) ^ Math.imul(layer + 1, 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 8;
  return (hash >>> 12) % (1 << layer) === 0 ? 1 + (hash % (SHEET * SHEET)) : 0;
}

/** The top left of what is in sight, in pixels right and down. It moves 7 and 5 pixels a tick. */
export function scrollAt(tick: number): { x: number; y: number } {
  const room = CELLS * TILE - SIZE;
  return { x: (4000 + tick * 7) % room, y: (4000 + tick * 5) % room };
}
