import type { MapArea, Cell } from '../../../core/formats/index.ts';
import type { Brush } from './brush.ts';
import type { CellChanges } from './painted.ts';

export function areaBetween(a: Cell, b: Cell): MapArea {
  return {
    column: Math.min(a.column, b.column),
    row: Math.min(a.row, b.row),
    columns: Math.abs(a.column - b.column) + 1,
    rows: Math.abs(a.row - b.row) + 1,
  };
}

/** A fill may change a million cells, which would take a `Map` half a second. */
class Changes implements CellChanges {
  readonly #places: number[] = [];
  readonly #gids: Uint32Array;
  readonly #isSet: Uint8Array;

  constructor(cellCount: number) {
    this.#gids = new Uint32Array(cellCount);
    this.#isSet = new Uint8Array(cellCount);
  }

  set(place: number, gid: number): void {
    if (!this.#isSet[place]) this.#places.push(place);
    this.#isSet[place] = 1;
    this.#gids[place] = gid;
  }

  clear(): void {
    for (const place of this.#places.splice(0)) this.#isSet[place] = 0;
  }

  forEach(visit: (gid: number, place: number) => void): void {
    for (const place of this.#places) visit(this.#gids[place]!, place);
  }
}

/** The cells that one gesture paints. The brush repeats from where it began, so that a pattern joins up. */
export class Stroke {
  /** Global tile ids, by each cell's place in the layer. */
  readonly changes: Changes;
  readonly #cells: Uint32Array;
  readonly #columns: number;
  readonly #rows: number;
  readonly #brush: Brush;
  readonly #erases: boolean;
  readonly #origin: Cell;

  constructor(cells: Uint32Array, columns: number, brush: Brush, origin: Cell) {
    this.changes = new Changes(cells.length);
    this.#cells = cells;
    this.#columns = columns;
    this.#rows = cells.length / columns;
    this.#brush = brush;
    this.#erases = brush.gids.every((gid) => gid === 0);
    this.#origin = origin;
  }

  /** A copy of a layer's cells, with the stroke on them. */
  laidOn(beneath: Uint32Array): Uint32Array {
    const cells = beneath.slice();
    this.changes.forEach((gid, place) => (cells[place] = gid));
    return cells;
  }

  /** Whatever lies outside the map is left out. */
  rectangle({ column, row, columns, rows }: MapArea): void {
    const [right, bottom] = [Math.min(column + columns, this.#columns), Math.min(row + rows, this.#rows)];
    for (let y = Math.max(row, 0); y < bottom; y++)
      for (let x = Math.max(column, 0); x < right; x++) this.#paint(x, y);
  }

  /** Stamps the brush at each step of the way, by its top left tile. */
  line(from: Cell, to: Cell): void {
    const { columns, rows } = this.#brush;
    const [across, down] = [to.column - from.column, to.row - from.row];
    const steps = Math.max(Math.abs(across), Math.abs(down));
    for (let step = 0; step <= steps; step++) {
      const share = steps && step / steps;
      const [column, row] = [from.column + Math.round(across * share), from.row + Math.round(down * share)];
      this.rectangle({ column, row, columns, rows });
    }
  }

  /** The cells that hold what this one does, and are joined to it along rows and columns. */
  fill({ column, row }: Cell): void {
    const [cells, columns] = [this.#cells, this.#columns];
    if (column < 0 || row < 0 || column >= columns || row >= this.#rows) return;
    const pending = [row * columns + column];
    const wanted = cells[pending[0]!];
    const seen = new Uint8Array(cells.length);
    for (let place; (place = pending.pop()) !== undefined;) {
      if (cells[place] !== wanted || seen[place]) continue;
      seen[place] = 1;
      const x = place % columns;
      this.#paint(x, Math.floor(place / columns));
      if (place >= columns) pending.push(place - columns);
      if (place + columns < cells.length) pending.push(place + columns);
      if (x > 0) pending.push(place - 1);
      if (x + 1 < columns) pending.push(place + 1);
    }
  }

  #paint(column: number, row: number): void {
    const { columns, rows, gids } = this.#brush;
    const gid =
      gids[wrap(row - this.#origin.row, rows) * columns + wrap(column - this.#origin.column, columns)]!;
    if (gid !== 0 || this.#erases) this.changes.set(row * this.#columns + column, gid);
  }
}

function wrap(value: number, count: number): number {
  return ((value % count) + count) % count;
}
