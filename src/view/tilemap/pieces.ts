import type { AssetHandle } from '../../core/assets/index.ts';
import type { Reading } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type MapLevelData, type MapPoint } from '../../core/formats/index.ts';
import { Mat2d } from '../../core/math/index.ts';
import { Rect } from '../../core/spatial/index.ts';
import {
  cellsOf,
  ImageLayer,
  LevelBackground,
  objectOf,
  partOf,
  readMap,
  TileLayer,
  TileObject,
  tileOf,
  tileSize,
} from '../../sim/tilemap/index.ts';
import type { Frame } from '../features/index.ts';
import type { Standing } from '../render/index.ts';
import type { Look } from './looks.ts';
import { Picture } from './picture.ts';
import { Scenery } from './scenery.ts';
import { Tiles, type TileSupply } from './tiles.ts';

/** An entity that has several is drawn by the first. */
export const DRAWN = [TileLayer, ImageLayer, TileObject, LevelBackground] as const;

/** The fields of any of them. */
export type Fields = Reading<typeof LevelBackground> &
  Partial<Reading<typeof TileLayer> & Reading<typeof TileObject>>;

/** A tile object, in its entity's units. */
export interface Lone {
  readonly look: Look;
  /** Where its instance stands, from the entity: the point that it is y-sorted by. */
  readonly foot: MapPoint;
  /** From `foot`. */
  readonly box: Readonly<Rect>;
}

/** One entity's part of a map. Its `kind` is its blend mode. */
export class Piece implements Standing {
  layer = 0;
  ySort = false;
  kind = 0;
  tint = 0;
  readonly parallax = { x: 1, y: 1 };
  parallaxOrigin: MapPoint = { x: 0, y: 0 };
  parallaxScales = false;
  /** Unset if it has nothing to draw. */
  content: Scenery | Lone | undefined;
  style = 0;
  readonly map: AssetHandle<'map'>;
  /** The component and the fields that `content` was made from. */
  readonly source: string;

  constructor(map: AssetHandle<'map'>, source: string) {
    this.map = map;
    this.source = source;
  }
}

export interface PieceSupply extends TileSupply {
  readonly frame: Pick<Frame, 'read'>;
}

/** An endless background is repeats of a square with this side. */
const BACKGROUND_SIDE = 1024;

export function isLone(content: Scenery | Lone): content is Lone {
  return !(content instanceof Scenery);
}

/** Throws if the map doesn't have what the fields name. */
export function fillPiece(
  piece: Piece,
  component: (typeof DRAWN)[number],
  fields: Fields,
  level: MapLevelData,
  supply: PieceSupply,
): void {
  const { frame, looks } = supply;
  const reference = { map: fields.map, level: fields.level, index: fields.index ?? -1, id: fields.id ?? '' };
  const layer =
    component === TileObject
      ? level.layers[objectOf(frame, reference).layer]
      : partOf(level.layers, reference);
  piece.parallaxOrigin = level.parallaxOrigin;
  piece.parallaxScales = layer?.parallaxScales ?? false;
  if (component === TileLayer) {
    const cells = cellsOf(frame, reference);
    piece.content = new Tiles(cells, fields.showValues && cells.data.values ? 'values' : 'tiles', supply);
  } else if (component === TileObject) {
    piece.content = loneOf(reference, fields.anchor === 'origin', supply);
  } else if (component === LevelBackground) {
    const repeats = level.infinite ?? false;
    const [width, height] = repeats ? [BACKGROUND_SIDE, BACKGROUND_SIDE] : [level.width, level.height];
    const look = looks.ofColor('#fff', Mat2d.create(width, 0, 0, -height));
    piece.content = new Picture(look, { repeatX: repeats, repeatY: repeats });
  } else {
    if (layer?.kind !== 'image')
      fail(
        'layer-unknown',
        `The level "${level.name}" has no image layer ${reference.id || reference.index}.`,
        'Load the level again.',
      );
    const look = layer.image && looks.ofImage(layer.image, layer.scale);
    const { width, height } = level;
    const within = layer.repeatsInLevel
      ? Rect.create(level.x - layer.x, level.y - layer.y - height, width, height)
      : undefined;
    piece.content = look && new Picture(look, { repeatX: layer.repeatX, repeatY: layer.repeatY, within });
  }
}

/** Its entity's transform holds its flips, and the scale from its tile's size to its own. */
function loneOf(
  reference: Parameters<typeof objectOf>[1],
  standsOnFoot: boolean,
  { frame, looks }: PieceSupply,
): Lone | undefined {
  const object = objectOf(frame, reference);
  if (!object.tile) return undefined;
  const [tileset, id, flags = 0] = object.tile;
  const tile = tileOf([tileset, id, flags & FLIP_DIAGONAL], readMap(frame, reference.map!).tilesets, false);
  const look = looks.ofTile(tile);
  const size = tileSize(tile);
  const scale = {
    x: ((flags & FLIP_X ? -1 : 1) * object.width) / size.x,
    y: ((flags & FLIP_Y ? -1 : 1) * object.height) / size.y,
  };
  const toTile = Mat2d.invert(Mat2d.compose(object, object.rotation, scale));
  if (!look || !toTile) return undefined;
  const foot = Mat2d.transformPoint(toTile, object.origin);
  const box = Rect.create(-size.x / 2 - foot.x, -size.y / 2 - foot.y, size.x, size.y);
  return { look, foot: standsOnFoot ? { x: 0, y: 0 } : foot, box };
}
