import { fail } from '../../../core/errors/index.ts';
import type { Cell } from '../../../core/formats/index.ts';

export type { Cell };

/** Which lines are shifted by half a cell, in Tiled's words: rows for the axis `y`, and columns for `x`. */
export interface Stagger {
  readonly axis: 'x' | 'y';
  readonly index: 'odd' | 'even';
}

/** A grid's size and the form of its cells, whatever they hold. */
export interface GridShape {
  /** In cells: up to 32,768 each way, and 16,777,216 in all. */
  readonly width: number;
  readonly height: number;
  /** The first column and row. The default is 0. */
  readonly left?: number;
  readonly top?: number;
  /** The default is 4. With 6, the cells are hexagons. */
  readonly neighbors?: 4 | 6 | 8;
  /** Lets a diagonal step pass one wall, though never between two. */
  readonly cutCorners?: boolean;
  /** Hexagons shift their odd rows by default. With 4 or 8 neighbours, it makes the cells diamonds. */
  readonly stagger?: Stagger;
}

interface StoredCells {
  /** Row by row. */
  readonly cells: ArrayLike<number>;
  /** What it costs to enter a cell, by its number. Without it, 0 is open and the rest are walls. */
  readonly costs?: ArrayLike<number>;
  readonly costAt?: undefined;
}

interface AskedCells {
  /** What it costs to enter a cell. A search for a path asks once at most for each. */
  readonly costAt: (column: number, row: number) => number;
  readonly cells?: undefined;
  readonly costs?: undefined;
}

/** Cells to search. A cost is 1 or more, and `Infinity` is a wall, as is all that lies outside. */
export type Grid = GridShape & (StoredCells | AskedCells);

/** A way across a grid, and what it costs. */
export interface GridPath {
  /** From the start to the end, both included. */
  readonly cells: Cell[];
  /** The sum of the costs of the cells that it enters. A diagonal step counts √2 times. */
  readonly cost: number;
}

const MOST_CELLS = 1 << 24;
const LONGEST_SIDE = 1 << 15;

export function checkSize({ width, height, left = 0, top = 0 }: GridShape): void {
  if (![width, height, left, top].every(Number.isInteger) || width < 0 || height < 0) {
    const problem = `A grid can't be ${width} by ${height}, from column ${left} and row ${top}.`;
    fail('grid-invalid', problem, 'Give it a `width` and a `height` in whole cells.');
  }
  if (width * height > MOST_CELLS || Math.max(width, height) > LONGEST_SIDE) {
    const remedy = `Search a part of it, with at most ${MOST_CELLS} cells and ${LONGEST_SIDE} to a side.`;
    fail('grid-too-large', `The grid is ${width} by ${height}.`, remedy);
  }
}

export function checkGrid(grid: Grid): void {
  checkSize(grid);
  const { width, height, cells, costAt } = grid;
  if (!cells === !costAt)
    fail('grid-invalid', 'A grid has either `cells` or `costAt`.', 'Give it one of them.');
  if (cells && cells.length !== width * height) {
    const problem = `A grid of ${width} by ${height} has ${cells.length} cells.`;
    fail('grid-invalid', problem, `Give it ${width * height}, row by row.`);
  }
}

/** A cell's place in row order, or -1 outside the grid. */
export function indexOf({ width, height, left = 0, top = 0 }: GridShape, cell: Cell): number {
  if (!Number.isInteger(cell?.column) || !Number.isInteger(cell.row)) {
    const problem = `Column ${cell?.column} and row ${cell?.row} are not a cell.`;
    fail('cell-invalid', problem, 'Give { column, row } in whole numbers.');
  }
  const x = cell.column - left;
  const y = cell.row - top;
  return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1;
}

export function cellOf({ width, left = 0, top = 0 }: Grid, index: number): Cell {
  const y = Math.floor(index / width);
  return { column: left + index - y * width, row: top + y };
}

/** Reads any grid's costs through one shape of object, which keeps the loops that use it fast. */
export class CostReader {
  width = 0;
  height = 0;
  left = 0;
  top = 0;
  #cells: Grid['cells'];
  #costs: Grid['costs'];
  #costAt: Grid['costAt'];

  open(grid: Grid): this {
    checkGrid(grid);
    this.width = grid.width;
    this.height = grid.height;
    this.left = grid.left ?? 0;
    this.top = grid.top ?? 0;
    this.#cells = grid.cells;
    this.#costs = grid.costs;
    this.#costAt = grid.costAt?.bind(grid);
    return this;
  }

  /** `x` and `y` count from the grid's first cell, and must be inside it. */
  inside(x: number, y: number): number {
    const cells = this.#cells;
    const costs = this.#costs;
    if (cells && !costs) return cells[y * this.width + x] === 0 ? 1 : Infinity;
    const cost = cells ? costs![cells[y * this.width + x]!]! : this.#costAt!(this.left + x, this.top + y);
    return typeof cost === 'number' && cost >= 1 ? cost : this.#refuse(x, y, cost);
  }

  at(column: number, row: number): number {
    return this.holds(column, row) ? this.inside(column - this.left, row - this.top) : Infinity;
  }

  holds(column: number, row: number): boolean {
    return (column - this.left) >>> 0 < this.width && (row - this.top) >>> 0 < this.height;
  }

  #refuse(x: number, y: number, cost: unknown): never {
    const held = this.#cells ? `, which holds ${this.#cells[y * this.width + x]},` : '';
    const problem = `The cell at column ${this.left + x}, row ${this.top + y}${held} costs ${String(cost)}.`;
    return fail('cost-invalid', problem, 'Give 1 or more, or Infinity for a wall.');
  }
}
