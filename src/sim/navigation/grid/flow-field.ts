import { fail } from '../../../core/errors/index.ts';
import type { Random } from '../../../core/math/index.ts';
import { CostReader, indexOf, type Cell, type Grid } from './grid.ts';
import { DIAGONAL, latticeOf } from './lattice.ts';
import { searching } from './search.ts';

/** How far `flowField` spreads, and where it writes. By default it covers the grid, in a new array. */
export interface FlowOptions {
  /** Cells from which a goal costs more are left at `Infinity`. */
  readonly limit?: number;
  /** Takes the result, such as a `blob(Float64Array, width * height)`. */
  readonly out?: Float64Array;
}

/** For each cell in row order, what it costs to reach the nearest goal, or `Infinity`. One search serves a crowd. */
export function flowField(
  grid: Grid,
  goals: Cell | readonly Cell[],
  { limit, out }: FlowOptions = {},
): Float64Array {
  return searching(grid, limit, (search) => {
    const { width, height } = grid;
    const field = out ?? new Float64Array(width * height);
    checkField(grid, field);
    for (const goal of Array.isArray(goals) ? (goals as Cell[]) : [goals as Cell]) {
      const cell = indexOf(grid, goal);
      if (cell >= 0 && search.costOf(cell) < Infinity) search.startAt(cell);
    }
    search.cheapestFirst(undefined, true);
    const { marks, totals, stamp } = search.visits;
    for (let cell = 0; cell < field.length; cell++)
      field[cell] = marks[cell]! > stamp ? totals[cell]! : Infinity;
    return field;
  });
}

/**
 * The neighbour to step to on a cheapest way to a field's goal. At a goal, or with no way, it is undefined.
 * With `random`, any of several that are as cheap may be taken, so that a crowd spreads over all the best ways.
 */
export function flowStep(
  grid: Grid,
  field: ArrayLike<number>,
  from: Cell,
  random?: Random,
): Cell | undefined {
  const costs = new CostReader().open(grid);
  const lattice = latticeOf(grid);
  checkField(grid, field);
  const start = indexOf(grid, from);
  if (start < 0 || field[start] === 0) return undefined;
  const first = lattice.firstStep(from.column, from.row);
  let best = -1;
  let least = Infinity;
  let ties = 0;
  let openSides = 0;
  for (let step = 0; step < lattice.steps.length; step++) {
    const across = lattice.columnSteps[first + step]!;
    const down = lattice.rowSteps[first + step]!;
    const isDiagonal = step >= lattice.sides;
    if (isDiagonal && !lattice.passes(step, openSides, grid.cutCorners === true)) continue;
    const cost = costs.at(from.column + across, from.row + down);
    if (cost === Infinity) continue;
    openSides |= 1 << step;
    const rest = field[start + down * grid.width + across]!;
    const total = rest + cost * (isDiagonal ? DIAGONAL : 1);
    // Only downhill, so that a walker waits where a wall has gone up since, rather than going to and fro.
    if (rest >= field[start]! || total > least) continue;
    ties = total < least ? 1 : ties + 1;
    if (ties === 1 || random?.chance(1 / ties)) best = first + step;
    least = total;
  }
  if (best < 0) return undefined;
  return { column: from.column + lattice.columnSteps[best]!, row: from.row + lattice.rowSteps[best]! };
}

function checkField({ width, height }: Grid, { length }: ArrayLike<number>): void {
  if (length === width * height) return;
  const problem = `A flow field of ${length} numbers doesn't fit a grid of ${width} by ${height}.`;
  fail('field-invalid', problem, `Give it ${width * height}.`);
}
