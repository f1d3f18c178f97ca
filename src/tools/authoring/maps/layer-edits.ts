// A scene has an entity for each layer that it shows. These edits change the map's file and those entities together.

import { includeInactive } from '../../../core/ecs/index.ts';
import { fail } from '../../../core/errors/index.ts';
import { tileImage, type MapArea, type MapData, type MapGrid } from '../../../core/formats/index.ts';
import type { Json, Path } from '../../../core/schema/index.ts';
import { ImageLayer, TileLayer } from '../../../sim/tilemap/index.ts';
import { Transform2 } from '../../../sim/transform/index.ts';
import { add, remove } from '../edits/index.ts';
import type { Edit } from '../edits/edit.ts';
import type { Operation } from '../operations/operations.ts';
import type { Preview } from '../preview/index.ts';
import { sheetSize, type FileLayer, type LayerChanges, type MapFile, type Sheet } from './map-file.ts';
import { firstGids, GID_MASK } from './painted.ts';
import { layerProblem } from './read-map.ts';

/** A larger layer's text is too much to write at each stroke. */
const MOST_CELLS = 1024 * 1024;

/** One copy of a map in a document. */
export interface PlacedMap {
  readonly preview: Preview;
  readonly file: MapFile;
  /** The asset's. */
  readonly name: string;
  readonly data: MapData;
  readonly parent: string | null;
  readonly entities: readonly LayerEntity[];
}

export interface LayerEntity {
  readonly path: string;
  readonly parent: string | null;
  readonly component: 'TileLayer' | 'ImageLayer';
  readonly map: string;
  /** The layer's, in the map. */
  readonly id: string;
  readonly index: number;
  readonly drawnOn: number;
}

/** Every entity that shows a layer of some map. */
export function layerEntities(preview: Preview): LayerEntity[] {
  const { world } = preview;
  return [TileLayer, ImageLayer].flatMap((kind) =>
    world.all([kind, includeInactive]).flatMap((entity) => {
      const { map, id, index, layer: drawnOn } = world.get(entity, kind as typeof ImageLayer);
      const path = preview.pathOf(entity);
      if (!map || path === undefined) return [];
      const component = kind.name as LayerEntity['component'];
      return { path, parent: preview.parentOf(path), component, map: map.name, id, index, drawnOn };
    }),
  );
}

/** Undefined if this copy of the map doesn't show the layer. */
export function entityFor({ entities, data }: PlacedMap, layer: FileLayer): LayerEntity | undefined {
  return entities.find(({ id, index }) => (id || data.levels[0]!.layers[index]?.id) === layer.id);
}

export function changeLayer(placed: PlacedMap, layer: FileLayer, changes: LayerChanges): Edit {
  const { name, visible, solid } = changes;
  const operations = placed.file.setLayer(layer, changes);
  const { preview } = placed;
  const path = entityFor(placed, layer)?.path;
  if (path !== undefined) {
    // Where a prefab gave the layer, leaving a value out would bring back the prefab's.
    const isInherited = preview.inheritedOf(path) !== undefined;
    const set = (at: Path, value: Json, isDefault = false): void =>
      void operations.push(setting(preview, path, at, isDefault && !isInherited ? undefined : value));
    if (name !== undefined) set(['name'], name);
    if (visible !== undefined) set(['TileLayer', 'visible'], visible, visible);
    if (solid !== undefined) set(['TileCollider'], solid ? {} : null, !solid);
  }
  if (name !== undefined) return { name: `Rename the layer ${layer.name}`, operations };
  if (visible !== undefined) return { name: `${visible ? 'Show' : 'Hide'} ${layer.name}`, operations };
  return { name: `Make ${layer.name} ${solid ? 'solid' : 'passable'}`, operations };
}

export function addLayer(placed: PlacedMap, name: string): Edit {
  const { file } = placed;
  const shown = showLayer(placed, { id: file.nextLayerId, name });
  return {
    ...shown,
    name: `Add the layer ${name}`,
    operations: [...file.addLayer(name), ...shown.operations],
  };
}

/** Gives a layer an entity, in front of the others. If they are all behind the sprites, it is too. */
export function showLayer(placed: PlacedMap, { id, name }: Pick<FileLayer, 'id' | 'name'>): Edit {
  const { preview, entities, parent, data } = placed;
  const level = data.levels[0]!;
  const front = Math.max(...entities.map(({ drawnOn }) => drawnOn));
  const makesRoom = front === -1;
  const lowered = (makesRoom ? entities : []).map(({ path, component, drawnOn }) =>
    setting(preview, path, [component, 'layer'], drawnOn - 1),
  );
  const cooked = level.entities.find((entity) => entity.id === id);
  const model = entities.find(({ component }) => component === 'TileLayer')!;
  const [from, to] = [model.id, id].map((one) => level.layers.find((layer) => layer.id === one));
  const { x, y } = positionOf(preview, model.path);
  const position = { x: x - (from?.x ?? 0) + (to?.x ?? 0), y: y - (from?.y ?? 0) + (to?.y ?? 0) };
  const fields = { map: placed.name, level: level.name, id, ...(cooked?.TileLayer as object) };
  const { id: _id, ...components } = cooked ?? {};
  const entity = {
    ...components,
    name,
    Transform2: Object.fromEntries(Object.entries(position).filter(([, value]) => value !== 0)),
    TileLayer: { ...fields, layer: makesRoom ? front : front + 1 },
  };
  const added = add(preview, entity, { parent });
  return { ...added, operations: [...lowered, ...added.operations] };
}

export function removeLayer(placed: PlacedMap, layer: FileLayer): Edit {
  const path = entityFor(placed, layer)?.path;
  const removal = path === undefined ? [] : remove(placed.preview, [path]).operations;
  return {
    name: `Delete the layer ${layer.name}`,
    operations: [...placed.file.removeLayer(layer), ...removal],
  };
}

/** Makes the map these cells of its present self. The layers' entities move, so that the tiles stay where they are. */
export function resizeMap({ preview, file, data, entities }: PlacedMap, area: MapArea): Edit {
  checkMapSize(area.columns, area.rows);
  const problem = file.layers.map(layerProblem).find(Boolean);
  if (problem) fail('map-unpaintable', `${file.path} can't be resized.`, problem);
  const { orientation, cellWidth, cellHeight } = gridOf(data);
  if (orientation !== 'orthogonal' && (area.column !== 0 || area.row !== 0))
    fail(
      'map-size-invalid',
      `A map that is ${orientation} changes size only at its right and bottom.`,
      'Keep its top left.',
    );
  const [x, y] = [area.column * cellWidth, -area.row * cellHeight];
  const moves = entities.flatMap(({ path }) => {
    const at = positionOf(preview, path);
    return Object.entries({ x, y }).flatMap(([axis, by]) =>
      by === 0 ? [] : setting(preview, path, ['Transform2', axis], at[axis as 'x' | 'y'] + by),
    );
  });
  return { name: 'Resize the map', operations: [...file.resize(area, { x: -x, y }), ...moves] };
}

export function addTileset({ file, data }: PlacedMap, sheet: Sheet): Edit {
  checkSheet(sheet);
  const ends = firstGids(file).map((first, index) => first + (tileIds(data.tilesets[index]).at(-1) ?? 0));
  // A tile that its tileset has lost must not turn into one of the new sheet's.
  const used = file.layers.map(
    ({ cells }) => cells?.reduce((most, gid) => Math.max(most, gid & GID_MASK), 0) ?? 0,
  );
  const operations = file.addTileset(sheet, Math.max(0, ...ends, ...used) + 1);
  return { name: `Add the tileset ${sheet.name}`, operations };
}

/** In rising order. */
export function tileIds(tileset: MapData['tilesets'][number] | undefined): number[] {
  if (!tileset) return [];
  const { image, columns } = tileset;
  if (!image)
    return Object.keys(tileset.tiles)
      .map(Number)
      .filter((id) => tileImage(tileset, id));
  const { rows } = sheetSize({ ...tileset, width: image.width, height: image.height });
  return Array.from({ length: columns * rows }, (_, id) => id);
}

export function checkMapSize(columns: number, rows: number): void {
  if ([columns, rows].every((count) => Number.isInteger(count) && count > 0) && columns * rows <= MOST_CELLS)
    return;
  const remedy = `Give whole numbers from 1, for at most ${MOST_CELLS.toLocaleString('en')} cells.`;
  fail('map-size-invalid', `A map can't be ${columns || 0} × ${rows || 0} tiles.`, remedy);
}

export function checkSheet(sheet: Omit<Sheet, 'image'>): void {
  const { name, width, height, tileWidth, tileHeight, margin, spacing } = sheet;
  if (
    ![tileWidth - 1, tileHeight - 1, margin, spacing].every(
      (length) => Number.isInteger(length) && length >= 0,
    )
  )
    fail(
      'sheet-invalid',
      "A sheet can't be cut so.",
      'Give whole numbers of pixels, and tiles of at least 1.',
    );
  const { columns, rows } = sheetSize(sheet);
  if (columns * rows >= 1) return;
  const problem = `${name} is ${width} × ${height} pixels, and holds no tile of ${tileWidth} × ${tileHeight}.`;
  fail('sheet-invalid', problem, 'Give smaller tiles, or less margin.');
}

export function gridOf({ levels }: MapData): MapGrid {
  return levels[0]!.layers.find((layer) => layer.kind === 'tiles')!.grid;
}

function positionOf(preview: Preview, path: string): { x: number; y: number } {
  return preview.world.find(preview.entityOf(path)!, Transform2) ?? { x: 0, y: 0 };
}

function setting({ path: file }: Preview, id: string, path: Path, value: Json | undefined): Operation {
  return { op: 'set', file, id, path, ...(value !== undefined && { value }) };
}
