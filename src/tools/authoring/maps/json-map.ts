import type { MapArea, MapPoint } from '../../../core/formats/index.ts';
import { isBag, type Json, type Path } from '../../../core/schema/index.ts';
import { printJson, type BlockRule } from '../../scene-files/index.ts';
import type { DataDocument } from '../document/documents.ts';
import { valueAt, withValueAt, type JsonObject } from '../document/json.ts';
import type { Operation } from '../operations/operations.ts';
import { isPlainBlock, SourceText } from '../text/source-text.ts';
import {
  cropped,
  layerIds,
  lineEndOf,
  pathFrom,
  rowsText,
  SOLID_PROPERTY,
  tilesetFields,
  type FileLayer,
  type LayerChanges,
  type MapFile,
  type Sheet,
  type TilesetReference,
} from './map-file.ts';

interface Placed {
  readonly at: Path;
  readonly fields: JsonObject;
}

/** Stands in a layer's `data` until the rows are laid out. */
const ROWS_MARK = /"\\u0000rows (\d+)"/g;
const rowsMark = (index: number): string => `\u0000rows ${index}`;

const isBlock: BlockRule = (path, value) =>
  path.at(-2) === 'layers' || path.at(-2) === 'tilesets' || isPlainBlock(path, value);

/** A layer that an edit didn't reach keeps its list, and so its cells. */
const cellsByList = new WeakMap<object, Uint32Array>();

/** A `.tmj`. */
export class JsonMap implements MapFile {
  readonly path: string;
  readonly columns: number;
  readonly rows: number;
  readonly isInfinite: boolean;
  readonly layers: (FileLayer & Placed)[] = [];
  readonly tilesets: readonly TilesetReference[];
  readonly #document: DataDocument;
  readonly #root: JsonObject;
  /** Layers of every kind. */
  readonly #all: Placed[];
  readonly #nextId: number;

  constructor(document: DataDocument) {
    const root = (this.#root = document.value as JsonObject);
    this.#document = document;
    this.path = document.path;
    this.columns = Number(root.width);
    this.rows = Number(root.height);
    this.isInfinite = root.infinite === true;
    this.tilesets = listIn(root, 'tilesets').map(({ firstgid = 1, source }) => ({
      firstGid: Number(firstgid),
      source: source as string | undefined,
    }));
    this.#all = layersIn(root, []);
    const idOf = layerIds();
    const ids = this.#all.map(({ fields }) => Number(fields.id ?? 0));
    this.#nextId = Math.max(Number(root.nextlayerid ?? 1), ...ids.map((id) => id + 1));
    this.#all.forEach(({ at, fields }, index) => {
      const id = idOf(ids[index]!);
      if (fields.type === 'tilelayer')
        this.layers.push({ at, fields, id, name: String(fields.name ?? ''), cells: this.#cellsOf(fields) });
    });
  }

  get nextLayerId(): string {
    return `layer-${this.#nextId}`;
  }

  setCells({ at, cells: old }: FileLayer & Placed, cells: Uint32Array): Operation[] {
    let [index, end] = [0, cells.length];
    while (index < end && cells[index] === old![index]) index++;
    while (end > index && cells[end - 1] === old![end - 1]) end--;
    if (index === end) return [];
    const insert = Array.from(cells.subarray(index, end));
    return [
      { op: 'spliceJson', file: this.path, path: [...at, 'data'], index, remove: insert.length, insert },
    ];
  }

  setLayer({ at, fields }: FileLayer & Placed, { solid, ...plain }: LayerChanges): Operation[] {
    const operations = Object.entries(plain).map(([key, value]) => this.#set([...at, key], value));
    if (solid === undefined) return operations;
    // Before Tiled 1.2, properties were an object.
    if (isBag(fields.properties))
      return [...operations, this.#set([...at, 'properties', SOLID_PROPERTY], solid)];
    const properties = listIn(fields, 'properties');
    const index = properties.findIndex(({ name }) => name === SOLID_PROPERTY);
    const property = { name: SOLID_PROPERTY, type: 'bool', value: solid };
    const all = index < 0 ? [...properties, property] : properties.with(index, property);
    return [...operations, this.#set([...at, 'properties'], all)];
  }

  addLayer(name: string): Operation[] {
    const { columns, rows } = this;
    const layers = [...listIn(this.#root, 'layers'), layerOf(this.#nextId, name, columns, rows)];
    const value = { ...this.#root, layers, nextlayerid: this.#nextId + 1 };
    return this.#rewritten(value, [new Uint32Array(columns * rows)], columns);
  }

  removeLayer({ at }: FileLayer & Placed): Operation[] {
    // By its text, so that undoing it gives the rows their lines back.
    return this.#rewritten(withValueAt(this.#root, at, undefined)!, [], 0);
  }

  resize(area: MapArea, shift: MapPoint): Operation[] {
    const size = { width: area.columns, height: area.rows };
    let value: Json = { ...this.#root, ...size };
    const merge = (at: Path, changes: JsonObject): void =>
      void (value = withValueAt(value, at, { ...(valueAt(value, at) as JsonObject), ...changes })!);
    const moved = (fields: JsonObject, x: string, y: string): JsonObject => ({
      ...(shift.x !== 0 && { [x]: Number(fields[x] ?? 0) + shift.x }),
      ...(shift.y !== 0 && { [y]: Number(fields[y] ?? 0) + shift.y }),
    });
    this.layers.forEach(({ at }, index) => merge(at, { ...size, data: rowsMark(index) }));
    for (const { at, fields } of this.#all) {
      if (fields.type === 'imagelayer') merge(at, moved(fields, 'offsetx', 'offsety'));
      if (fields.type === 'objectgroup')
        merge(at, { objects: listIn(fields, 'objects').map((one) => ({ ...one, ...moved(one, 'x', 'y') })) });
    }
    const planes = this.layers.map(({ cells }) => cropped(cells!, this.columns, area));
    return this.#rewritten(value, planes, area.columns);
  }

  addTileset(sheet: Sheet, firstGid: number): Operation[] {
    const tilesets = [...listIn(this.#root, 'tilesets'), tilesetOf(this.path, sheet, firstGid)];
    return this.#rewritten({ ...this.#root, tilesets }, [], 0);
  }

  #cellsOf({ data, width, height, x, y }: JsonObject): Uint32Array | undefined {
    const covers = width === this.columns && height === this.rows && !x && !y;
    if (!covers || !Array.isArray(data) || data.length !== this.columns * this.rows) return undefined;
    if (!cellsByList.has(data)) cellsByList.set(data, new Uint32Array(data as number[]));
    return cellsByList.get(data);
  }

  #set(path: Path, value: Json): Operation {
    return { op: 'setJson', file: this.path, path, value };
  }

  #rewritten(value: Json, planes: readonly Uint32Array[], columns: number): Operation[] {
    const text = new SourceText(this.#document.text, this.#root, isBlock).textOf(value);
    return [{ op: 'setText', file: this.path, text: withRows(text, planes, columns) }];
  }
}

/** An orthogonal map with one empty layer, whose cells are the size of the sheet's tiles. */
export function newMapText(path: string, columns: number, rows: number, sheet: Sheet): string {
  const map = {
    type: 'map',
    version: '1.10',
    orientation: 'orthogonal',
    renderorder: 'right-down',
    infinite: false,
    width: columns,
    height: rows,
    tilewidth: sheet.tileWidth,
    tileheight: sheet.tileHeight,
    nextlayerid: 2,
    nextobjectid: 1,
    tilesets: [tilesetOf(path, sheet, 1)],
    layers: [layerOf(1, 'Ground', columns, rows)],
  };
  return withRows(`${printJson(map, [], isBlock)}\n`, [new Uint32Array(columns * rows)], columns);
}

function layerOf(id: number, name: string, width: number, height: number): JsonObject {
  return {
    id,
    name,
    type: 'tilelayer',
    x: 0,
    y: 0,
    width,
    height,
    opacity: 1,
    visible: true,
    data: rowsMark(0),
  };
}

function tilesetOf(map: string, sheet: Sheet, firstGid: number): JsonObject {
  const image = { image: pathFrom(map, sheet.image), imagewidth: sheet.width, imageheight: sheet.height };
  return { ...tilesetFields(sheet, firstGid), ...image };
}

function withRows(text: string, planes: readonly Uint32Array[], columns: number): string {
  return text.replace(ROWS_MARK, (_, index: string, at: number) => {
    const line = lineEndOf(text) + /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', at) + 1, at))![0];
    return `[${rowsText(planes[Number(index)]!, columns, ', ', `${line}  `)}${line}]`;
  });
}

function listIn(holder: JsonObject, key: string): JsonObject[] {
  return Array.isArray(holder[key])
    ? (holder[key].map((item) => (isBag(item) ? item : {})) as JsonObject[])
    : [];
}

function layersIn(holder: JsonObject, above: Path): Placed[] {
  return listIn(holder, 'layers').flatMap((fields, index) => {
    const at = [...above, 'layers', index];
    return [{ at, fields }, ...layersIn(fields, at)];
  });
}
