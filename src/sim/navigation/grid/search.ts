import { fail } from '../../../core/errors/index.ts';
import { Visits } from '../visits.ts';
import { cellOf, CostReader, type Cell, type Grid, type GridPath } from './grid.ts';
import { DIAGONAL, latticeOf, type Lattice } from './lattice.ts';

/** Whether a step may be taken into a cell that isn't a wall. */
export type EntryRule = (column: number, row: number, fromColumn: number, fromRow: number) => boolean;

/** Hears of each cell as it is settled, with its total. It ends the search there by returning true. */
type Settled = (column: number, row: number, total: number) => unknown;

// A game's callback may start a search inside another, so there can be several.
const spares: GridSearch[] = [];

/** Runs `work` with a search that is ready for a grid, and which takes no cell whose total is above `limit`. */
export function searching<Result>(
  grid: Grid,
  limit = Infinity,
  work: (search: GridSearch) => Result,
): Result {
  if (!(limit >= 0)) fail('limit-invalid', `A search can't have the limit ${limit}.`, 'Give 0 or more.');
  const search = spares.pop() ?? new GridSearch();
  try {
    search.open(grid, limit);
    return work(search);
  } finally {
    spares.push(search);
  }
}

/** Cells go by their place in row order. Each one's note is its cost. */
export class GridSearch {
  readonly visits = new Visits();
  readonly #costs = new CostReader();
  #grid!: Grid;
  #lattice!: Lattice;
  #limit = Infinity;
  #line = new Int32Array(0);

  open(grid: Grid, limit: number): void {
    this.#costs.open(grid);
    this.#grid = grid;
    this.#lattice = latticeOf(grid);
    this.#limit = limit;
    this.visits.begin(grid.width * grid.height);
  }

  costOf(cell: number): number {
    const { width } = this.#costs;
    if (this.visits.marks[cell]! < this.visits.stamp)
      this.#meet(cell, cell % width, Math.floor(cell / width));
    return this.visits.notes[cell]!;
  }

  startAt(cell: number): void {
    this.costOf(cell);
    this.visits.totals[cell] = 0;
    this.visits.parents[cell] = -1;
    this.visits.queue.push(cell, 0);
  }

  /**
   * Settles cells from the cheapest on: A* with a `goal`, and otherwise Dijkstra's search. Going `backward`, a total
   * is what it costs to walk to a start. Gives the goal's cell if it is reached, and otherwise -1.
   */
  cheapestFirst(goal: Cell | undefined, backward: boolean, settled?: Settled): number {
    const { marks, totals, parents, notes, queue, stamp } = this.visits;
    const { width, height, left, top } = this.#costs;
    const lattice = this.#lattice;
    const { columnSteps, rowSteps, sides } = lattice;
    const count = lattice.steps.length;
    const cutsCorners = this.#grid.cutCorners === true;
    const limit = this.#limit;
    const end =
      goal && this.#costs.holds(goal.column, goal.row) ? (goal.row - top) * width + goal.column - left : -1;
    const goalU = goal ? lattice.u(goal.column, goal.row) : 0;
    const goalV = goal ? lattice.v(goal.column, goal.row) : 0;

    for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
      if (marks[cell] !== stamp) continue;
      if (cell === end) return cell;
      marks[cell] = stamp + 1;
      const y = (cell / width) | 0;
      const x = cell - y * width;
      const total = totals[cell]!;
      if (settled) settled(left + x, top + y, total);
      const first = lattice.firstStep(left + x, top + y);
      let openSides = 0;
      for (let step = 0; step < count; step++) {
        const nextX = x + columnSteps[first + step]!;
        const nextY = y + rowSteps[first + step]!;
        if (nextX < 0 || nextX >= width || nextY < 0 || nextY >= height) continue;
        if (step >= sides && !lattice.passes(step, openSides, cutsCorners)) continue;
        const next = nextY * width + nextX;
        const mark = marks[next]!;
        if (mark < stamp) this.#meet(next, nextX, nextY);
        const cost = notes[next]!;
        if (cost === Infinity) continue;
        openSides |= 1 << step;
        if (mark > stamp) continue;
        const sum = total + (backward ? notes[cell]! : cost) * (step < sides ? 1 : DIAGONAL);
        if (sum >= totals[next]! || sum > limit) continue;
        totals[next] = sum;
        parents[next] = cell;
        const column = left + nextX;
        const row = top + nextY;
        const rest = goal
          ? lattice.length(lattice.u(column, row) - goalU, lattice.v(column, row) - goalV)
          : 0;
        queue.push(next, sum + rest);
      }
    }
    return -1;
  }

  /** Settles cells in the order of their steps from `start`. Gives the one that ends the search, or -1. */
  nearestFirst(start: number, canEnter: EntryRule | undefined, settled: Settled): number {
    const { marks, totals, parents, notes, stamp } = this.visits;
    const { width, height, left, top } = this.#costs;
    const lattice = this.#lattice;
    const { columnSteps, rowSteps, sides } = lattice;
    const cutsCorners = this.#grid.cutCorners === true;
    if (this.#line.length < marks.length) this.#line = new Int32Array(marks.length);
    const line = this.#line;
    this.startAt(start);
    line[0] = start;

    for (let head = 0, tail = 1; head < tail; head++) {
      const cell = line[head]!;
      const y = (cell / width) | 0;
      const x = cell - y * width;
      const total = totals[cell]!;
      if (settled(left + x, top + y, total)) return cell;
      if (total + 1 > this.#limit) continue;
      const first = lattice.firstStep(left + x, top + y);
      let openSides = 0;
      for (let step = 0; step < lattice.steps.length; step++) {
        const nextX = x + columnSteps[first + step]!;
        const nextY = y + rowSteps[first + step]!;
        if (nextX < 0 || nextX >= width || nextY < 0 || nextY >= height) continue;
        if (step >= sides && !lattice.passes(step, openSides, cutsCorners)) continue;
        const next = nextY * width + nextX;
        if (marks[next]! < stamp) this.#meet(next, nextX, nextY);
        if (notes[next] === Infinity) continue;
        openSides |= 1 << step;
        if (totals[next] !== Infinity) continue;
        if (canEnter && !canEnter(left + nextX, top + nextY, left + x, top + y)) continue;
        totals[next] = total + 1;
        parents[next] = cell;
        line[tail++] = next;
      }
    }
    return -1;
  }

  pathTo(end: number, turnsOnly = false): GridPath | undefined {
    if (end < 0) return undefined;
    const cells = this.visits.trail(end).map((cell) => cellOf(this.#grid, cell));
    return { cells: turnsOnly ? this.#lattice.turnsOf(cells) : cells, cost: this.visits.totals[end]! };
  }

  #meet(cell: number, x: number, y: number): void {
    const { visits } = this;
    visits.notes[cell] = this.#costs.inside(x, y);
    visits.marks[cell] = visits.stamp;
    visits.totals[cell] = Infinity;
  }
}
