import { fail } from '../../../core/errors/index.ts';
import type { Cell, Grid, Stagger } from './grid.ts';

/** √2 to twenty binary places, so that sums of steps are exact and equal paths tie. */
export const DIAGONAL = 1482910 / 1048576;

type Step = readonly [u: number, v: number];

/** A wedge whose cells lie some steps ahead, and then from none to as many steps aside. */
type Sector = readonly [aheadU: number, aheadV: number, asideU: number, asideV: number];

/** The diagonal at 4 + i lies between the sides i and i + 1. */
const SQUARE: readonly Step[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];
const HEXAGON: readonly Step[] = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];
const ODD_ROWS: Stagger = { axis: 'y', index: 'odd' };

/**
 * How a grid's cells touch. Along its axes `u` and `v`, every cell has the same steps to its neighbours, whatever
 * the stagger. Without one, they are the column and the row.
 */
export class Lattice {
  readonly steps: readonly Step[];
  /** How many of the steps cross a side. The rest are diagonals. */
  readonly sides: number;
  /** Together they go all round a cell, and neighbours share an edge. */
  readonly sectors: readonly Sector[];
  /** Each step in columns and in rows, for a cell in an even line and then in an odd one. */
  readonly columnSteps: Int32Array;
  readonly rowSteps: Int32Array;
  /** Which way the odd lines are shifted against the even ones, or 0. */
  readonly #shift: number;
  readonly #byRows: boolean;

  constructor(neighbors: number, stagger: Stagger | undefined) {
    this.steps = neighbors === 6 ? HEXAGON : SQUARE.slice(0, neighbors);
    this.sides = neighbors === 6 ? 6 : 4;
    this.sectors = this.steps
      .slice(0, this.sides)
      .flatMap((ahead, i) =>
        (neighbors === 6 ? [2] : [1, 3]).map((turn): Sector => [
          ...ahead,
          ...this.steps[(i + turn) % this.sides]!,
        ]),
      );
    this.#shift = stagger ? (stagger.index === 'odd' ? 1 : -1) : 0;
    this.#byRows = stagger?.axis !== 'x';
    const moves = [0, 1].flatMap((at) =>
      this.steps.map(([du, dv]) => {
        const [u, v] = [this.u(at, at) + du, this.v(at, at) + dv];
        return { column: this.column(u, v) - at, row: this.row(u, v) - at };
      }),
    );
    this.columnSteps = Int32Array.from(moves, ({ column }) => column);
    this.rowSteps = Int32Array.from(moves, ({ row }) => row);
  }

  /** Where a cell's steps start in `columnSteps` and `rowSteps`. */
  firstStep(column: number, row: number): number {
    return ((this.#byRows ? row : column) & 1) * this.steps.length;
  }

  u(column: number, row: number): number {
    if (this.#shift === 0) return column;
    return this.#byRows ? column + this.#slant(row) : row + this.#slant(column);
  }

  v(column: number, row: number): number {
    return this.#shift === 0 ? row : (this.#byRows ? row : column) - this.u(column, row);
  }

  column(u: number, v: number): number {
    if (this.#shift === 0) return u;
    return this.#byRows ? u - this.#slant(u + v) : u + v;
  }

  row(u: number, v: number): number {
    if (this.#shift === 0) return v;
    return this.#byRows ? u + v : u - this.#slant(u + v);
  }

  /** The length of the shortest walk over open ground. */
  length(du: number, dv: number): number {
    const a = Math.abs(du);
    const b = Math.abs(dv);
    const count = this.steps.length;
    if (count === 4) return a + b;
    if (count === 6) return (a + b + Math.abs(du + dv)) >> 1;
    return a > b ? a + (DIAGONAL - 1) * b : b + (DIAGONAL - 1) * a;
  }

  /** Whether the diagonal `step` may be taken, given a bit for each side that is open. */
  passes(step: number, openSides: number, cutsCorners: boolean): boolean {
    const beside = (1 << (step & 3)) | (1 << ((step + 1) & 3));
    return cutsCorners ? (openSides & beside) !== 0 : (openSides & beside) === beside;
  }

  /** A path's ends, and the cells at which it turns. */
  turnsOf(cells: readonly Cell[]): Cell[] {
    const us = cells.map(({ column, row }) => this.u(column, row));
    const vs = cells.map(({ column, row }) => this.v(column, row));
    return cells.filter(
      (_, i) => 2 * us[i]! !== us[i - 1]! + us[i + 1]! || 2 * vs[i]! !== vs[i - 1]! + vs[i + 1]!,
    );
  }

  #slant(line: number): number {
    return (line + this.#shift * (line & 1)) >> 1;
  }
}

const lattices: Lattice[] = [];

type CellForm = Pick<Grid, 'neighbors' | 'stagger'>;

/** Checks the form of a grid's cells, and gives the stagger that is in force. */
export function staggerOf({ neighbors = 4, stagger }: CellForm): Stagger | undefined {
  if (neighbors !== 4 && neighbors !== 6 && neighbors !== 8)
    fail(
      'grid-invalid',
      `A cell can't have ${String(neighbors)} neighbours.`,
      'Give 4, 8, or 6 for hexagons.',
    );
  if (!stagger) return neighbors === 6 ? ODD_ROWS : undefined;
  const { axis, index } = stagger;
  if ((axis !== 'x' && axis !== 'y') || (index !== 'odd' && index !== 'even')) {
    const remedy = "Give { axis: 'x' or 'y', index: 'odd' or 'even' }.";
    fail('grid-invalid', `A grid can't have the stagger ${JSON.stringify(stagger)}.`, remedy);
  }
  return stagger;
}

export function latticeOf(form: CellForm): Lattice {
  const { neighbors = 4 } = form;
  const stagger = staggerOf(form);
  const kind = stagger ? (stagger.axis === 'x' ? 1 : 3) + (stagger.index === 'odd' ? 0 : 1) : 0;
  return (lattices[kind * 3 + neighbors / 2 - 2] ??= new Lattice(neighbors, stagger));
}

/** What the shortest walk between two cells would cost if every cell cost 1. */
export function gridDistance(grid: Pick<Grid, 'neighbors' | 'stagger'>, from: Cell, to: Cell): number {
  const lattice = latticeOf(grid);
  return lattice.length(
    lattice.u(to.column, to.row) - lattice.u(from.column, from.row),
    lattice.v(to.column, to.row) - lattice.v(from.column, from.row),
  );
}
