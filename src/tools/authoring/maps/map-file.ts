import type { MapArea, MapPoint } from '../../../core/formats/index.ts';
import type { Operation } from '../operations/operations.ts';

/** A Tiled map's file as it stands. Each change gives operations that leave the rest of its text alone. */
export interface MapFile {
  readonly path: string;
  readonly columns: number;
  readonly rows: number;
  readonly isInfinite: boolean;
  /** Its tile layers, from the back, those in groups too. */
  readonly layers: readonly FileLayer[];
  readonly tilesets: readonly TilesetReference[];
  /** The `id` of the next layer to be added. */
  readonly nextLayerId: string;
  setCells(layer: FileLayer, cells: Uint32Array): Operation[];
  setLayer(layer: FileLayer, changes: LayerChanges): Operation[];
  /** An empty one, in front of all others. */
  addLayer(name: string): Operation[];
  removeLayer(layer: FileLayer): Operation[];
  /** Makes the map these cells. Objects and image layers move by `shift`, in pixels with Y down. */
  resize(area: MapArea, shift: MapPoint): Operation[];
  addTileset(sheet: Sheet, firstGid: number): Operation[];
}

export interface FileLayer {
  /** As the cooked layer's. */
  readonly id: string;
  readonly name: string;
  /** Tiled's global tile ids with their flips, row by row. Undefined unless they are plain numbers that cover the map. */
  readonly cells: Uint32Array | undefined;
}

export interface TilesetReference {
  readonly firstGid: number;
  /** Undefined for one that lies in the map's file. */
  readonly source: string | undefined;
}

export interface LayerChanges {
  readonly name?: string;
  readonly visible?: boolean;
  readonly solid?: boolean;
}

/** An image cut into tiles. Lengths are in pixels. */
export interface Sheet {
  readonly name: string;
  /** Its path in the project. */
  readonly image: string;
  readonly width: number;
  readonly height: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly margin: number;
  readonly spacing: number;
}

export const SOLID_PROPERTY = 'TileCollider';

/** How many whole tiles it holds each way, as Tiled counts them. */
export function sheetSize(sheet: Omit<Sheet, 'name' | 'image'>): Pick<MapArea, 'columns' | 'rows'> {
  const along = (length: number, tile: number): number =>
    Math.max(0, Math.floor((length - sheet.margin + sheet.spacing) / (tile + sheet.spacing)));
  return { columns: along(sheet.width, sheet.tileWidth), rows: along(sheet.height, sheet.tileHeight) };
}

/** What both of Tiled's forms say of a tileset, by their names. */
export function tilesetFields(sheet: Sheet, firstgid: number): Record<string, string | number> {
  const { name, tileWidth: tilewidth, tileHeight: tileheight, margin, spacing } = sheet;
  const { columns, rows } = sheetSize(sheet);
  return { firstgid, name, tilewidth, tileheight, spacing, margin, tilecount: columns * rows, columns };
}

/** The way to one file of the project from another's folder. */
export function pathFrom(from: string, to: string): string {
  const [folders, parts] = [from.split('/').slice(0, -1), to.split('/')];
  while (folders.length > 0 && folders[0] === parts[0]) [folders, parts].forEach((list) => list.shift());
  return [...folders.map(() => '..'), ...parts].join('/');
}

/** Gives layers the ids that the cooker does. Old files have none, so theirs are numbered. */
export function layerIds(): (written: number) => string {
  const uses = new Map<number, number>();
  return (written) => {
    const count = uses.set(written, (uses.get(written) ?? 0) + 1).get(written)!;
    return count > 1 ? `layer-${written}-${count}` : `layer-${written}`;
  };
}

/** The cells of an area, which is empty where it lies outside the map. */
export function cropped(cells: Uint32Array, columns: number, area: MapArea): Uint32Array {
  return new Uint32Array(area.columns * area.rows).map((_, at) => {
    const column = area.column + (at % area.columns);
    const row = area.row + Math.floor(at / area.columns);
    return column >= 0 && column < columns ? (cells[row * columns + column] ?? 0) : 0;
  });
}

/** A line for each row, so that a change to a cell changes one line. */
export function rowsText(cells: Uint32Array, columns: number, comma: string, lineStart: string): string {
  const rowAt = (row: number): string => cells.subarray(row * columns, (row + 1) * columns).join(comma);
  return Array.from({ length: cells.length / columns }, (_, row) => lineStart + rowAt(row)).join(',');
}

export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}
