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
export type CellChanges = ReadonlyMap<number, number>;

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
  return withLayers(cooked, [...layers, ...added], (layer) => {
    const cells = file.layers.find(({ id }) => id === layer.id)?.cells;
    if (!cells) return layer;
    const blank = { ...layer, bounds, palette: [], chunks: [] };
    return repainted(blank, file, cooked, cells);
  });
}

/** What `paintedMap` gave, with a stroke that isn't in the file yet. It reads only the chunks that the stroke meets. */
export function withStroke(map: MapData, file: MapFile, layerId: string, changes: CellChanges): MapData {
  return withLayers(map, map.levels[0]!.layers, (layer) =>
    layer.id === layerId ? repainted(layer, file, map, changes) : layer,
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

function repainted(
  layer: MapTileLayerData,
  file: MapFile,
  map: MapData,
  changes: { forEach(visit: (gid: number, place: number) => void): void },
): MapTileLayerData {
  const palette = [...layer.palette];
  const chunks = new Map(layer.chunks.map((chunk) => [chunkKey(chunk.column, chunk.row), chunk.cells]));
  const opened = new Map<number, Uint32Array>();
  const values = new Map<number, number>();
  changes.forEach((gid, place) => {
    if (gid === 0 && layer.chunks.length === 0) return;
    if (!values.has(gid)) {
      const placement = placementOf(file, map, gid);
      values.set(gid, placement ? palette.push([placement]) : 0);
    }
    const [column, row] = [place % file.columns, Math.floor(place / file.columns)];
    const key = chunkKey(column, row);
    if (!opened.has(key)) opened.set(key, decodeChunk(chunks.get(key) ?? ''));
    opened.get(key)![(row % CHUNK_SIDE) * CHUNK_SIDE + (column % CHUNK_SIDE)] = values.get(gid)!;
  });
  for (const [key, cells] of opened) chunks.set(key, encodeChunk(cells));
  const filled = [...chunks].filter(([, cells]) => cells !== '').sort(([a], [b]) => a - b);
  const chunkOf = ([key, cells]: [number, string]): MapChunk => ({
    column: chunkColumn(key),
    row: chunkRow(key),
    cells,
  });
  return { ...layer, palette, chunks: filled.map(chunkOf) };
}
