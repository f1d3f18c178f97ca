import {
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  tileImage,
  TURN_120,
  type MapGrid,
  type MapImage,
  type MapPlacement,
  type MapPoint,
  type MapProperties,
  type MapTileData,
  type MapTileset,
} from '../../core/formats/index.ts';
import { Mat2d } from '../../core/math/index.ts';

/** A tile as it lies in a cell: which of its tileset's it is, and how it is flipped or turned. */
export interface Tile extends MapTileData {
  readonly tileset: MapTileset;
  readonly id: number;
  readonly image: MapImage | undefined;
  readonly flipX: boolean;
  readonly flipY: boolean;
  /** The image's axes are swapped, before the other flips. */
  readonly flipDiagonal: boolean;
  /** On a hexagonal grid: clockwise turns of 60°, after the flips. */
  readonly turns: number;
  readonly opacity: number;
  /** How far it is shifted off its cell, beside its tileset's offset. */
  readonly offset: MapPoint;
}

const NO_PROPERTIES: MapProperties = /* @__PURE__ */ Object.freeze({});
const HALF_ROOT_3 = 0.8660254037844386;
/** Of 0 to 3 turns. */
const COSINES = [1, 0.5, -0.5, -1];
const SINES = [0, HALF_ROOT_3, HALF_ROOT_3, 0];

export function tileOf(placed: MapPlacement, tilesets: readonly MapTileset[], isHexagonal: boolean): Tile {
  const [index, id, flags = 0, opacity = 1, x = 0, y = 0] = placed;
  const tileset = tilesets[index]!;
  return Object.freeze({
    class: '',
    properties: NO_PROPERTIES,
    ...tileset.tiles[id],
    tileset,
    id,
    image: Object.freeze(tileImage(tileset, id)),
    flipX: (flags & FLIP_X) !== 0,
    flipY: (flags & FLIP_Y) !== 0,
    flipDiagonal: !isHexagonal && (flags & FLIP_DIAGONAL) !== 0,
    turns: isHexagonal ? (flags & FLIP_DIAGONAL ? 1 : 0) + (flags & TURN_120 ? 2 : 0) : 0,
    opacity,
    offset: Object.freeze({ x, y }),
  });
}

/** The size of a tile's image, or failing that its tileset's. */
export function tileSize({ image, tileset }: Pick<Tile, 'image' | 'tileset'>): MapPoint {
  return { x: image?.width || tileset.tileWidth, y: image?.height || tileset.tileHeight };
}

/**
 * From a tile's own pixels, about its centre with Y up, to pixels from its cell's `tileCorner`. The picture and the
 * collision shapes both go through it, so they can't disagree.
 */
export function tileMatrix(tile: Tile, { cellWidth, cellHeight }: MapGrid): Mat2d {
  const { fit, offset } = tile.tileset;
  const size = tileSize(tile);
  let [scaleX, scaleY] = fit && size.x * size.y > 0 ? [cellWidth / size.x, cellHeight / size.y] : [1, 1];
  if (fit === 'contain') scaleX = scaleY = Math.min(scaleX, scaleY);
  const [width, height] = fit ? [cellWidth, cellHeight] : [size.x, size.y];
  const [flipX, flipY] = [tile.flipX ? -1 : 1, tile.flipY ? -1 : 1];
  const flipped = tile.flipDiagonal
    ? Mat2d.create(0, -scaleX * flipY, -scaleY * flipX, 0)
    : Mat2d.create(scaleX * flipX, 0, 0, scaleY * flipY);
  const [cos, sin] = [COSINES[tile.turns]!, SINES[tile.turns]!];
  // With its axes swapped, a tile keeps its bottom left corner.
  const x = (tile.flipDiagonal ? height : width) / 2 + offset.x * scaleX + tile.offset.x;
  const y = (tile.flipDiagonal ? width : height) / 2 + offset.y * scaleY + tile.offset.y;
  return Mat2d.multiply(Mat2d.create(cos, -sin, sin, cos, x, y), flipped);
}
