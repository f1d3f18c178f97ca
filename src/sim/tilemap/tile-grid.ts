import {
  cellAt,
  cellCenter,
  CHUNK_SIDE,
  decodeChunk,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  tileImage,
  TURN_120,
  type MapCell,
  type MapChunk,
  type MapImage,
  type MapPlacement,
  type MapPoint,
  type MapProperties,
  type MapTileData,
  type MapTileLayerData,
  type MapTileset,
} from '../../core/formats/index.ts';

/** A tile as it lies in a cell. */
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

const NO_TILES: readonly Tile[] = /* @__PURE__ */ Object.freeze([]);
const NO_PROPERTIES: MapProperties = /* @__PURE__ */ Object.freeze({});

/** Reads a layer of tiles. A cell outside the layer is empty. */
export class TileGrid {
  readonly data: MapTileLayerData;
  readonly #stacks: readonly (readonly Tile[])[];
  readonly #tiles: Cells;
  readonly #values: Cells;

  constructor(data: MapTileLayerData, tilesets: readonly MapTileset[]) {
    this.data = data;
    const isHexagonal = data.grid.orientation === 'hexagonal';
    const stacks = data.palette.map((stack) => stack.map((placed) => tileOf(placed, tilesets, isHexagonal)));
    this.#stacks = [NO_TILES, ...stacks.map((stack) => Object.freeze(stack))];
    this.#tiles = new Cells(data.chunks);
    this.#values = new Cells(data.values ?? []);
  }

  /** The cell's topmost tile. */
  tileAt(column: number, row: number): Tile | undefined {
    return this.tilesAt(column, row).at(-1);
  }

  /** From back to front. Only LDtk stacks tiles. */
  tilesAt(column: number, row: number): readonly Tile[] {
    return this.#stacks[this.#tiles.at(column, row)]!;
  }

  /** An IntGrid's number, or 0. */
  valueAt(column: number, row: number): number {
    return this.#values.at(column, row);
  }

  /** The cell that holds a point of the world, with the layer where the map puts it. */
  cellAt({ x, y }: MapPoint): MapCell {
    return cellAt(this.data.grid, x - this.data.x, y - this.data.y);
  }

  centerOf(column: number, row: number): MapPoint {
    const { x, y } = cellCenter(this.data.grid, column, row);
    return { x: this.data.x + x, y: this.data.y + y };
  }

  /** Visits every tile, in an order that is always the same. */
  eachTile(visit: (tile: Tile, column: number, row: number) => void): void {
    this.#tiles.each((cell, column, row) => {
      for (const tile of this.#stacks[cell]!) visit(tile, column, row);
    });
  }

  /** Visits every number of an IntGrid that isn't 0. */
  eachValue(visit: (value: number, column: number, row: number) => void): void {
    this.#values.each(visit);
  }
}

function tileOf(placed: MapPlacement, tilesets: readonly MapTileset[], isHexagonal: boolean): Tile {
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

interface LazyChunk {
  readonly chunk: MapChunk;
  cells?: Uint32Array;
}

/** Decodes each chunk when one of its cells is first asked for. */
class Cells {
  readonly #chunks: readonly MapChunk[];
  /** By the row and then the column of a chunk's first cell. */
  readonly #rows = new Map<number, Map<number, LazyChunk>>();

  constructor(chunks: readonly MapChunk[]) {
    this.#chunks = chunks;
    for (const chunk of chunks) {
      if (!this.#rows.has(chunk.row)) this.#rows.set(chunk.row, new Map());
      this.#rows.get(chunk.row)!.set(chunk.column, { chunk });
    }
  }

  at(column: number, row: number): number {
    const left = Math.floor(column / CHUNK_SIDE) * CHUNK_SIDE;
    const top = Math.floor(row / CHUNK_SIDE) * CHUNK_SIDE;
    const lazy = this.#rows.get(top)?.get(left);
    if (!lazy) return 0;
    lazy.cells ??= decodeChunk(lazy.chunk.cells);
    return lazy.cells[(Math.floor(row) - top) * CHUNK_SIDE + Math.floor(column) - left]!;
  }

  each(visit: (value: number, column: number, row: number) => void): void {
    for (const { column, row, cells } of this.#chunks) {
      decodeChunk(cells).forEach((value, at) => {
        if (value !== 0) visit(value, column + (at % CHUNK_SIDE), row + Math.floor(at / CHUNK_SIDE));
      });
    }
  }
}
