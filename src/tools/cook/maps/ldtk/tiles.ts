import {
  FLIP_X,
  FLIP_Y,
  type MapGridValue,
  type MapPlacement,
  type MapTileLayerData,
} from '../../../../core/formats/index.ts';
import { ChunkWriter, Palette, placement } from '../cells.ts';
import type { Fields } from '../fields.ts';
import type { Definitions } from './definitions.ts';
import { pairOf } from './values.ts';

const MAX_GRID_VALUE = 2 ** 30 - 1;

/** A layer's tiles, whether placed by hand or by rules. Those that share a cell keep their order. */
export function readTiles(
  definitions: Definitions,
  layer: Fields,
  size: number,
): Pick<MapTileLayerData, 'palette' | 'chunks'> {
  const { map } = definitions;
  const byRule = layer.children('autoLayerTiles');
  const tiles = [...byRule, ...layer.children('gridTiles')];
  if (tiles.length === 0) return { palette: [], chunks: [] };
  map.tiles += tiles.length;

  const index = definitions.tilesetIndex(
    layer,
    layer.has('overrideTilesetUid') ? 'overrideTilesetUid' : '__tilesetDefUid',
  );
  const { name, image, tileWidth, columns, margin, spacing } = definitions.tilesets[index]!;
  if (!image?.asset)
    map.warn(`${map.job.path}: the tileset "${name}" has no image, so its tiles aren't drawn.`);
  const definition = definitions.layerOf(layer);
  const slack = size - tileWidth;
  const [pivotX, pivotY] = [definition.number('tilePivotX', 0), definition.number('tilePivotY', 0)];

  const stacks = new Map<string, { column: number; row: number; stack: MapPlacement[] }>();
  tiles.forEach((tile, order) => {
    const [x, y] = pairOf(tile, 'px');
    const [sourceColumn = 0, sourceRow = 0] = pairOf(tile, 'src').map((pixels) =>
      Math.max(0, Math.round((pixels - margin) / (tileWidth + spacing))),
    );
    const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
    const flips = tile.integer('f', 0);
    // A tile of another size than its cell is mirrored within it. A rule's pivot is already in the position.
    const inset = (pivot: number, flipped: number): number => {
      const share = order < byRule.length ? 0 : pivot;
      return slack * (flipped ? 1 - share : share);
    };
    const right = x - column * size + inset(pivotX, flips & 1);
    const up = slack - (y - row * size) - inset(pivotY, flips & 2);
    const flags = (flips & 1 ? FLIP_X : 0) | (flips & 2 ? FLIP_Y : 0);
    const key = `${column},${row}`;
    if (!stacks.has(key)) stacks.set(key, { column, row, stack: [] });
    const id = sourceRow * columns + sourceColumn;
    stacks.get(key)!.stack.push(placement(index, id, flags, tile.number('a', 1), right, up));
  });

  const writer = new ChunkWriter(map);
  const palette = new Palette<string>();
  for (const { column, row, stack } of stacks.values())
    writer.set(
      column,
      row,
      palette.cellOf(stack.join(';'), () => stack),
    );
  return { palette: palette.stacks, chunks: writer.finish() };
}

export function readIntGrid(
  definitions: Definitions,
  layer: Fields,
): Pick<MapTileLayerData, 'values' | 'legend'> {
  const columns = layer.integer('__cWid');
  const count = columns * layer.integer('__cHei');
  const values = layer.raw('intGridCsv');
  if (!Array.isArray(values) || values.length !== count)
    layer.expected('intGridCsv', `a list of ${count} numbers`);
  definitions.map.spend('cells', count);
  const writer = new ChunkWriter(definitions.map);
  values.forEach((value: unknown, cell) => {
    if (typeof value !== 'number' || (value & MAX_GRID_VALUE) !== value)
      return layer.child('intGridCsv').expected(String(cell), `a whole number from 0 to ${MAX_GRID_VALUE}`);
    if (value !== 0) writer.set(cell % columns, Math.floor(cell / columns), value);
  });

  const definition = definitions.layerOf(layer);
  const groups = new Map(
    definition.children('intGridValuesGroups').map((group) => [group.raw('uid'), group]),
  );
  const legend = definition.children('intGridValues').map((entry, at): MapGridValue => ({
    value: entry.integer('value', at + 1),
    name: entry.text('identifier', ''),
    color: entry.color('color'),
    group: groups.get(entry.raw('groupUid'))?.text('identifier', ''),
  }));
  definitions.map.spend('objects, points and properties', legend.length + groups.size);
  return { values: writer.finish(), legend };
}
