import { CornerGraph } from './corner-graph.ts';
import { checkGrid, CostReader, indexOf, type Cell, type Grid, type GridPath } from './grid.ts';
import { LandmarkSearch } from './landmarks.ts';
import { DIAGONAL, latticeOf } from './lattice.ts';
import { findPath, type PathOptions } from './paths.ts';

/** A grid as it was when it was prepared. */
export interface PreparedGrid {
  /** As `findPath`, with the same cost, though among equal paths it may take another. */
  findPath(from: Cell, to: Cell, options?: PathOptions): GridPath | undefined;
}

/** A grid that has cells of its own. */
type GridCopy = Grid & { readonly cells: Uint8Array | Int32Array; readonly costs: Float64Array | undefined };

const MOST_KEPT = 4;
// The latest first. One is used again only for a grid that is the same in every cell, so they are no state.
const kept: Prepared[] = [];

/**
 * Makes paths much faster to find on a square grid whose open cells all cost the same. The work is done again only
 * when a cell has changed, so call it in each tick that needs paths; finding that out reads every cell.
 */
export function prepareGrid(grid: Grid): PreparedGrid {
  checkGrid(grid);
  const stored = storedForm(grid);
  const index = kept.findIndex((prepared) => isSame(prepared.grid, stored));
  const prepared =
    index < 0
      ? new Prepared({ ...stored, cells: stored.cells.map((cell) => cell) })
      : kept.splice(index, 1)[0]!;
  kept.unshift(prepared);
  kept.length = Math.min(kept.length, MOST_KEPT);
  return prepared;
}

/** It shares the grid's cells if they are bytes. Otherwise each distinct cost gets a number. */
function storedForm(grid: Grid): GridCopy {
  const { width, height, left = 0, top = 0, neighbors, cutCorners = false, stagger, cells, costs } = grid;
  const shape = { width, height, left, top, neighbors, cutCorners, stagger: stagger && { ...stagger } };
  if (cells instanceof Uint8Array && cells.byteOffset % 4 === 0)
    return { ...shape, cells, costs: costs && Float64Array.from(costs) };
  const reader = new CostReader().open(grid);
  const numbers = new Map<number, number>();
  const numbered = new Int32Array(width * height);
  for (let y = 0, cell = 0, last = 0, number = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cost = reader.inside(x, y);
      if (cost !== last) numbers.set(cost, (number = numbers.get(cost) ?? numbers.size));
      last = cost;
      numbered[cell++] = number;
    }
  }
  return { ...shape, cells: numbered, costs: Float64Array.from(numbers.keys()) };
}

function isSame(a: GridCopy, b: GridCopy): boolean {
  return (
    a.width === b.width &&
    a.height === b.height &&
    a.left === b.left &&
    a.top === b.top &&
    a.cutCorners === b.cutCorners &&
    latticeOf(a) === latticeOf(b) &&
    (a.costs && b.costs ? hasSameBytes(a.costs, b.costs) : a.costs === b.costs) &&
    hasSameBytes(a.cells, b.cells)
  );
}

function hasSameBytes(a: ArrayBufferView, b: ArrayBufferView): boolean {
  if (a.byteLength !== b.byteLength) return false;
  const count = a.byteLength >> 2;
  const left = new Int32Array(a.buffer, a.byteOffset, count);
  const right = new Int32Array(b.buffer, b.byteOffset, count);
  for (let i = 0; i < count; i++) if (left[i] !== right[i]) return false;
  // Only an array of bytes has any left over.
  for (let i = 4 * count; i < a.byteLength; i++)
    if ((a as Uint8Array)[i] !== (b as Uint8Array)[i]) return false;
  return true;
}

class Prepared implements PreparedGrid {
  readonly grid: GridCopy;
  /** Of every open cell. */
  #cost = 0;
  readonly #graph: CornerGraph | undefined;
  readonly #search: LandmarkSearch | undefined;

  constructor(grid: GridCopy) {
    this.grid = grid;
    const costs = new CostReader().open(grid);
    if (grid.neighbors === 6 || grid.stagger || grid.cutCorners || !this.#findCost(costs)) return;
    this.#graph = new CornerGraph(
      latticeOf(grid),
      grid.width,
      grid.height,
      (x, y) => costs.inside(x, y) < Infinity,
    );
    this.#search = new LandmarkSearch(this.#graph);
  }

  findPath(from: Cell, to: Cell, options: PathOptions = {}): GridPath | undefined {
    const { grid } = this;
    const graph = this.#graph;
    const { limit = Infinity, nearest, turns = false } = options;
    const isInside = indexOf(grid, from) >= 0 && indexOf(grid, to) >= 0;
    const { left = 0, top = 0 } = grid;
    const [x, y, toX, toY] = [from.column - left, from.row - top, to.column - left, to.row - top];
    if (!graph || !isInside || !(limit >= 0) || !graph.isOpen(x, y) || !graph.isOpen(toX, toY))
      return findPath(grid, from, to, options);

    const corners = graph.isClear(x, y, toX, toY) ? [] : this.#search!.cornersBetween(x, y, toX, toY);
    if (corners) {
      const walk = new Walk(from, grid.neighbors === 8, turns);
      for (const corner of corners) walk.to(left + graph.xs[corner]!, top + graph.ys[corner]!);
      walk.to(to.column, to.row);
      const cost = walk.length * this.#cost;
      if (cost <= limit) return { cells: walk.finish(), cost };
    }
    return nearest ? findPath(grid, from, to, options) : undefined;
  }

  /** Whether the open cells have one cost. */
  #findCost(costs: CostReader): boolean {
    for (let y = 0; y < costs.height; y++) {
      for (let x = 0; x < costs.width; x++) {
        const cost = costs.inside(x, y);
        if (cost < Infinity && cost !== (this.#cost ||= cost)) return false;
      }
    }
    return true;
  }
}

/** Lists the cells of clear walks, as `CornerGraph.isClear` takes them. */
class Walk {
  length = 0;
  readonly #cells: Cell[] = [];
  readonly #hasDiagonals: boolean;
  readonly #turnsOnly: boolean;
  #column: number;
  #row: number;
  #heading = 0;

  constructor({ column, row }: Cell, hasDiagonals: boolean, turnsOnly: boolean) {
    this.#column = column;
    this.#row = row;
    this.#hasDiagonals = hasDiagonals;
    this.#turnsOnly = turnsOnly;
  }

  to(column: number, row: number): void {
    const across = column - this.#column;
    const down = row - this.#row;
    const dx = across < 0 ? -1 : 1;
    const dy = down < 0 ? -1 : 1;
    const slanted = this.#hasDiagonals ? Math.min(across * dx, down * dy) : 0;
    this.#go(dx, dy, slanted);
    this.#go(dx, 0, across * dx - slanted);
    this.#go(0, dy, down * dy - slanted);
  }

  finish(): Cell[] {
    this.#cells.push({ column: this.#column, row: this.#row });
    return this.#cells;
  }

  #go(dx: number, dy: number, steps: number): void {
    if (steps === 0) return;
    const heading = dx + 3 * dy;
    const listed = this.#turnsOnly ? Number(heading !== this.#heading) : steps;
    for (let i = 0; i < listed; i++)
      this.#cells.push({ column: this.#column + i * dx, row: this.#row + i * dy });
    this.#heading = heading;
    this.#column += steps * dx;
    this.#row += steps * dy;
    this.length += dx !== 0 && dy !== 0 ? steps * DIAGONAL : steps;
  }
}
