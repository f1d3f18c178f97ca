import { indexOf, type Cell, type Grid, type GridPath } from './grid.ts';
import { gridDistance } from './lattice.ts';
import { searching, type EntryRule } from './search.ts';

/** How far `findPath` searches, and what it lists. By default it has no limit, and lists every cell. */
export interface PathOptions {
  /** The most that a path may cost. */
  readonly limit?: number;
  /** If the goal can't be reached, the path ends as near to it as any can. */
  readonly nearest?: boolean;
  /** Lists only the ends, and the cells at which the path turns. */
  readonly turns?: boolean;
}

/** For the searches that count steps and not costs: `breadthFirst` and `floodFill`. */
export interface FloodOptions {
  /** The most steps to take. */
  readonly limit?: number;
  /** Asked for each step into a cell that is no wall and hasn't been reached. */
  readonly canEnter?: EntryRule;
}

/** The cheapest path, by A*, or undefined. The start may be a wall, as a walker's own cell often is. */
export function findPath(grid: Grid, from: Cell, to: Cell, options: PathOptions = {}): GridPath | undefined {
  return searching(grid, options.limit, (search) => {
    const start = indexOf(grid, from);
    const goal = indexOf(grid, to);
    if (start < 0) return undefined;
    search.startAt(start);
    if (!options.nearest) {
      if (goal < 0 || (goal !== start && search.costOf(goal) === Infinity)) return undefined;
      return search.pathTo(search.cheapestFirst(to, false), options.turns);
    }
    const here = { column: 0, row: 0 };
    const best = { cell: start, distance: Infinity };
    const end = search.cheapestFirst(to, false, (column, row) => {
      here.column = column;
      here.row = row;
      const distance = gridDistance(grid, here, to);
      if (distance >= best.distance) return;
      best.cell = indexOf(grid, here);
      best.distance = distance;
    });
    return search.pathTo(end < 0 ? best.cell : end, options.turns);
  });
}

/** The path of fewest steps to a cell, or to the nearest that `goal` accepts, or undefined. Its cost is its steps. */
export function breadthFirst(
  grid: Grid,
  from: Cell,
  goal: Cell | ((column: number, row: number) => boolean),
  { limit, canEnter }: FloodOptions = {},
): GridPath | undefined {
  return searching(grid, limit, (search) => {
    const start = indexOf(grid, from);
    if (start < 0 || (typeof goal !== 'function' && indexOf(grid, goal) < 0)) return undefined;
    const end = search.nearestFirst(start, canEnter, (column, row) =>
      typeof goal === 'function' ? goal(column, row) : column === goal.column && row === goal.row,
    );
    return search.pathTo(end);
  });
}

/** Visits each cell that can be reached, nearest first, and counts them. From a wall there are none. */
export function floodFill(
  grid: Grid,
  from: Cell,
  visit?: (column: number, row: number, steps: number) => void,
  { limit, canEnter }: FloodOptions = {},
): number {
  return searching(grid, limit, (search) => {
    const start = indexOf(grid, from);
    if (start < 0 || search.costOf(start) === Infinity) return 0;
    let count = 0;
    search.nearestFirst(start, canEnter, (column, row, steps) => {
      count++;
      visit?.(column, row, steps);
    });
    return count;
  });
}

/** Visits each cell to which a path costs no more than `limit`, cheapest first: how far a piece can move. */
export function eachInReach(
  grid: Grid,
  from: Cell,
  limit: number,
  visit: (column: number, row: number, cost: number) => void,
): void {
  searching(grid, limit, (search) => {
    const start = indexOf(grid, from);
    if (start >= 0) search.startAt(start);
    search.cheapestFirst(undefined, false, visit);
  });
}
