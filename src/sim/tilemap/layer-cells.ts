import {
  CHUNK_SIDE,
  decodeChunk,
  type MapChunk,
  type MapTileLayerData,
  type MapTileset,
} from '../../core/formats/index.ts';
import { chunkKey, eachEdit, editAt, placeInChunk, type TileEdits } from './edits.ts';
import { tileOf, type Tile } from './tile.ts';

/** A layer has tiles, and an IntGrid also has numbers. */
export type Plane = 'tiles' | 'values';

/** An edit's value is 0 for no tile. Else from the top: one more than its place in `tilesets`, the id, and the flags. */
export const TILESET_SHIFT = 22;
export const ID_SHIFT = 4;
const PLACEMENT_MASK = 0x3fffff;

const NO_TILES: readonly Tile[] = /* @__PURE__ */ Object.freeze([]);

interface LazyChunk {
  readonly text: string;
  cells?: Uint32Array;
}

/**
 * Reads a layer of the asset, under any edits. A cell of tiles is a number that `stacks` explains. Those of placed
 * tiles are given out as they are first met, so no result may depend on one.
 */
export class LayerCells {
  readonly data: MapTileLayerData;
  /** By the names that edits know them by, in the map's order. */
  readonly tilesets: ReadonlyMap<string, MapTileset>;
  readonly stacks: (readonly Tile[])[];
  readonly #chunks: Record<Plane, Map<number, LazyChunk>>;
  /** By a tileset's name, and the rest of an edit's value. */
  readonly #placed = new Map<string, Map<number, number>>();

  constructor(data: MapTileLayerData, tilesets: readonly MapTileset[]) {
    this.data = data;
    this.tilesets = byName(tilesets);
    const stacks = data.palette.map((stack) =>
      stack.map((placed) => tileOf(placed, tilesets, this.isHexagonal)),
    );
    this.stacks = [NO_TILES, ...stacks.map((stack) => Object.freeze(stack))];
    this.#chunks = { tiles: byKey(data.chunks), values: byKey(data.values ?? []) };
  }

  get isHexagonal(): boolean {
    return this.data.grid.orientation === 'hexagonal';
  }

  at(plane: Plane, edits: TileEdits, column: number, row: number): number {
    const key = chunkKey(column, row);
    const place = placeInChunk(column, row);
    const text = edits[plane].get(key);
    const edited = text === undefined ? -1 : editAt(text, place);
    return edited < 0 ? (this.#authored(plane, key)?.[place] ?? 0) : this.cellOf(plane, edits, edited);
  }

  /** A chunk's cells row by row, which must not be changed, or `undefined` if it has none. */
  chunk(plane: Plane, edits: TileEdits, key: number): Uint32Array | undefined {
    const authored = this.#authored(plane, key);
    const text = edits[plane].get(key);
    if (text === undefined) return authored;
    const cells = authored?.slice() ?? new Uint32Array(CHUNK_SIDE * CHUNK_SIDE);
    eachEdit(text, (place, value) => (cells[place] = this.cellOf(plane, edits, value)));
    return cells;
  }

  /** Of the chunks that may hold anything, in ascending order. */
  keys(plane: Plane, edits: TileEdits): number[] {
    const keys = [...new Set([...this.#chunks[plane].keys(), ...edits[plane].keys()])];
    return keys.sort((a, b) => a - b);
  }

  /** The cell that an edit's value stands for. A tile is nothing once its tileset has left the map. */
  cellOf(plane: Plane, edits: TileEdits, value: number): number {
    if (plane === 'values' || value === 0) return value;
    const name = edits.tilesets[(value >> TILESET_SHIFT) - 1];
    const tileset = name === undefined ? undefined : this.tilesets.get(name);
    if (!tileset) return 0;
    const cells = this.#placed.get(name!) ?? this.#placed.set(name!, new Map()).get(name!)!;
    const placement = value & PLACEMENT_MASK;
    if (!cells.has(placement)) {
      const flags = placement & ((1 << ID_SHIFT) - 1);
      const tile = tileOf([0, placement >> ID_SHIFT, flags], [tileset], this.isHexagonal);
      cells.set(placement, this.stacks.push(Object.freeze([tile])) - 1);
    }
    return cells.get(placement)!;
  }

  #authored(plane: Plane, key: number): Uint32Array | undefined {
    const lazy = this.#chunks[plane].get(key);
    return lazy && (lazy.cells ??= decodeChunk(lazy.text));
  }
}

function byKey(chunks: readonly MapChunk[]): Map<number, LazyChunk> {
  return new Map(chunks.map(({ column, row, cells }) => [chunkKey(column, row), { text: cells }]));
}

/** The second tileset of one name is `name#2`. */
function byName(tilesets: readonly MapTileset[]): Map<string, MapTileset> {
  const named = new Map<string, MapTileset>();
  for (const tileset of tilesets) {
    let name = tileset.name;
    for (let count = 2; named.has(name); count++) name = `${tileset.name}#${count}`;
    named.set(name, tileset);
  }
  return named;
}
