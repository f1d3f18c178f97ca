// What the cooker will make of a map's tiles, so that they can be shown and played before it has.

import {
  CHUNK_SIDE,
  decodeChunk,
  encodeChunk,
  type MapChunk,
  type MapData,
  type MapLayerData,
  type MapPlacement,
  type MapTileLayerData,
} from '../../../core/formats/index.ts';
import { chunkColumn, chunkKey, chunkRow } from '../../../sim/tilemap/index.ts';
import type { MapFile } from './map-file.ts';

/** The bits above it are flips. */
export const GID_MASK = 0x0fffffff;

/** New global tile ids, by each cell's place in its layer. */
export interface CellChanges {
  forEach(visit: (gid: number, place: number) => void): void;
}

type Tiles = Pick<MapTileLayerData, 'palette' | 'chunks'>;

/** A layer that an edit didn't reach keeps its cells, and so needn't be gone through again. */
const tilesByCells = new WeakMap<Uint32Array, { readonly setting: string; readonly tiles: Tiles }>();

/** The first global id of each cooked tileset. A file that is named twice is cooked once. */
export function firstGids({ tilesets }: MapFile): number[] {
  const isFirst = (source: string | undefined, at: number): boolean =>
    source === undefined || tilesets.findIndex((other) => other.source === source) === at;
  return tilesets.filter(({ source }, at) => isFirst(source, at)).map(({ firstGid }) => firstGid);
}

/** Undefined for an empty cell, and for a tile whose tileset hasn't been cooked yet. */
export function placementOf(file: MapFile, map: MapData, gid: number): MapPlacement | undefined {
  const number = gid & GID_MASK;
  const [range] = file.tilesets
    .filter((one) => one.firstGid <= number)
    .sort((a, b) => b.firstGid - a.firstGid);
  if (!range) return undefined;
  const first = file.tilesets.find((one) => one === range || (one.source && one.source === range.source))!;
  const tileset = firstGids(file).indexOf(first.firstGid);
  if (tileset >= map.tilesets.length) return undefined;
  const id = number - range.firstGid;
  return gid === number ? [tileset, id] : [tileset, id, gid >>> 28];
}

/** The cooked map with the file's tiles. A layer that is new comes last, with no entity. */
export function paintedMap(cooked: MapData, file: MapFile): MapData {
  const { layers } = cooked.levels[0]!;
  const model = layers.findLast((layer) => layer.kind === 'tiles');
  const added = file.layers.flatMap(({ id, name }) =>
    model && !layers.some((layer) => layer.id === id) ? { ...model, id, name, properties: {} } : [],
  );
  const bounds = { column: 0, row: 0, columns: file.columns, rows: file.rows };
  const setting = JSON.stringify([file.columns, file.tilesets, cooked.tilesets.length]);
  return withLayers(cooked, [...layers, ...added], (layer) => {
    const cells = file.layers.find(({ id }) => id === layer.id)?.cells;
    if (!cells) return layer;
    if (tilesByCells.get(cells)?.setting !== setting)
      tilesByCells.set(cells, {
        setting,
        tiles: repainted({ palette: [], chunks: [] }, file, cooked, cells),
      });
    return { ...layer, bounds, ...tilesByCells.get(cells)!.tiles };
  });
}

/** What `paintedMap` gave, with a stroke that isn't in the file yet. It reads only the chunks that the stroke meets. */
export function withStroke(map: MapData, file: MapFile, layerId: string, changes: CellChanges): MapData {
  return withLayers(map, map.levels[0]!.layers, (layer) =>
    layer.id === layerId ? { ...layer, ...repainted(layer, file, map, changes) } : layer,
  );
}

function withLayers(
  map: MapData,
  layers: readonly MapLayerData[],
  change: (layer: MapTileLayerData) => MapTileLayerData,
): MapData {
  const changed = layers.map((layer) => (layer.kind === 'tiles' ? change(layer) : layer));
  return { ...map, levels: [{ ...map.levels[0]!, layers: changed }] };
}

function repainted(layer: Tiles, file: MapFile, map: MapData, changes: CellChanges): Tiles {
  const palette = [...layer.palette];
  const chunks = new Map(layer.chunks.map((chunk) => [chunkKey(chunk.column, chunk.row), chunk.cells]));
  const opened = new Map<number, Uint32Array>();
  const values = new Map<number, number>();
  const { columns } = file;
  function valueOf(gid: number): number {
    if (!values.has(gid)) {
      const placement = placementOf(file, map, gid);
      values.set(gid, placement ? palette.push([placement]) : 0);
    }
    return values.get(gid)!;
  }
  function open(key: number): Uint32Array {
    if (!opened.has(key)) opened.set(key, decodeChunk(chunks.get(key) ?? ''));
    return opened.get(key)!;
  }
  // A cell mostly has the chunk and the tile of the one before, which saves looking them up.
  let [lastGid, lastKey, value] = [-1, -1, 0];
  let chunk: Uint32Array;
  changes.forEach((gid, place) => {
    if (gid === 0 && layer.chunks.length === 0) return;
    const column = place % columns;
    const row = (place - column) / columns;
    const key = chunkKey(column, row);
    if (gid !== lastGid) value = valueOf((lastGid = gid));
    if (key !== lastKey) chunk = open((lastKey = key));
    chunk[(row % CHUNK_SIDE) * CHUNK_SIDE + (column % CHUNK_SIDE)] = value;
  });
  for (const [key, cells] of opened) chunks.set(key, encodeChunk(cells));
  const filled = [...chunks].filter(([, cells]) => cells !== '').sort(([a], [b]) => a - b);
  const chunkOf = ([key, cells]: [number, string]): MapChunk => ({
    column: chunkColumn(key),
    row: chunkRow(key),
    cells,
  });
  return { palette, chunks: filled.map(chunkOf) };
}
