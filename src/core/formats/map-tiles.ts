import type { MapImage, MapTileset } from './map-types.ts';

export const FLIP_X = 8;
export const FLIP_Y = 4;
/** Swaps the image's axes, before the other flips. On a hexagonal grid it turns 60° clockwise, after them. */
export const FLIP_DIAGONAL = 2;
/** Turns a tile on a hexagonal grid 120° clockwise. */
export const TURN_120 = 1;

/** The pixels of a tile, or `undefined` if the tileset has no such tile. */
export function tileImage(tileset: MapTileset, id: number): MapImage | undefined {
  const { image, columns, margin, spacing, tileWidth: width, tileHeight: height } = tileset;
  if (!image) return tileset.tiles[id]?.image;
  const x = margin + (id % columns) * (width + spacing);
  const y = margin + Math.floor(id / columns) * (height + spacing);
  return y < image.height ? { ...image, x, y, width, height } : undefined;
}
