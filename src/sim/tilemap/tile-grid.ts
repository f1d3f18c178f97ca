import {
  cellAt,
  cellCenter,
  CHUNK_SIDE,
  type MapArea,
  type Cell,
  type MapPoint,
  type MapTileLayerData,
} from '../../core/formats/index.ts';
import { Mat2d } from '../../core/math/index.ts';
import { chunkColumn, chunkRow, keepEdits, type TileEdits } from './edits.ts';
import type { LayerCells, Plane } from './layer-cells.ts';
import type { Tile } from './tile.ts';

/** A layer as it is at each call. */
export interface LayerState {
  edits(): TileEdits;
  /** From the layer's pixels to the world. */
  matrix(): Mat2d;
}

/** Reads a layer of tiles, with the changes that play has made. A cell outside the layer is empty. */
export class TileGrid {
  readonly data: MapTileLayerData;
  /** The cells that the layer has in the editor. */
  readonly bounds: MapArea;
  readonly #cells: LayerCells;
  readonly #state: LayerState;

  constructor(cells: LayerCells, state: LayerState) {
    this.data = cells.data;
    this.bounds = cells.data.bounds;
    this.#cells = cells;
    this.#state = state;
  }

  /** The cell's topmost tile. */
  tileAt(column: number, row: number): Tile | undefined {
    return this.tilesAt(column, row).at(-1);
  }

  /** From back to front. Only LDtk stacks tiles. */
  tilesAt(column: number, row: number): readonly Tile[] {
    return this.#cells.stacks[this.#cells.at('tiles', this.#state.edits(), column, row)]!;
  }

  /** An IntGrid's number, or 0. */
  valueAt(column: number, row: number): number {
    return this.#cells.at('values', this.#state.edits(), column, row);
  }

  /** The cell that holds a point of the world. */
  cellAt(point: MapPoint): Cell {
    const matrix = this.#state.matrix();
    const { x, y } = Mat2d.transformPoint(Mat2d.invert(matrix) ?? matrix, point);
    return cellAt(this.data.grid, x, y);
  }

  /** The middle of a cell, in the world. */
  centerOf({ column, row }: Cell): MapPoint {
    return Mat2d.transformPoint(this.#state.matrix(), cellCenter(this.data.grid, column, row));
  }

  /** Visits every tile, in an order that is always the same. */
  eachTile(visit: (tile: Tile, column: number, row: number) => void): void {
    this.#each('tiles', (cell, column, row) => {
      for (const tile of this.#cells.stacks[cell]!) visit(tile, column, row);
    });
  }

  /** Visits every number of an IntGrid that isn't 0. */
  eachValue(visit: (value: number, column: number, row: number) => void): void {
    this.#each('values', visit);
  }

  #each(plane: Plane, visit: (cell: number, column: number, row: number) => void): void {
    const edits = keepEdits(this.#state.edits());
    for (const key of this.#cells.keys(plane, edits)) {
      const [left, top] = [chunkColumn(key), chunkRow(key)];
      this.#cells.chunk(plane, edits, key)?.forEach((cell, at) => {
        if (cell !== 0) visit(cell, left + (at % CHUNK_SIDE), top + Math.floor(at / CHUNK_SIDE));
      });
    }
  }
}
