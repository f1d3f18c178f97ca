import { DEVELOPMENT } from '#mode';
import { fail } from '../errors/index.ts';
import { compareValues, formatPath, Intake } from '../schema/index.ts';
import type { ValuePlace } from './layout.ts';

/*
 * Lists, maps, blobs and their kin are handed to the rules as ordinary objects and changed in place.
 *
 * A row holds either an immutable value, shared with snapshots and forks, or a Cell with the world's
 * own copy, made on first use. A cell reached through a writing accessor is open. When the system
 * ends it is closed: its value is checked, and any part that came from elsewhere is replaced by a
 * copy. So between systems no two fields share an object, which is just what a restore would give.
 */

class Cell {
  live: unknown;
  /** An immutable equal of `live`, kept until the next write so that snapshots can share it. */
  saved: unknown;
  /** Its position among the open cells, or -1. */
  openAt = -1;
  /** Handed out for reading since `saved` was last compared with it. */
  lent = false;
  readonly column: ValueColumn;

  constructor(column: ValueColumn, saved: unknown) {
    this.column = column;
    this.saved = saved;
  }
}

// oxlint-disable-next-line typescript/no-extraneous-class -- lets a subclass put private fields on any object
class Existing {
  constructor(container: object) {
    return container;
  }
}

/** Marks a container with its cell, invisibly, and far more cheaply than a WeakMap would. */
class Owned extends Existing {
  #cell: Cell;
  #pass: number;

  constructor(container: object, cell: Cell, pass: number) {
    super(container);
    this.#cell = cell;
    this.#pass = pass;
  }

  /** True the first time that a pass meets one of `cell`'s own containers. */
  static claim(container: object, cell: Cell, pass: number): boolean {
    if (!(#cell in container)) return false;
    // It may have been changed by way of the cell that it was put into.
    if (container.#cell !== cell) container.#cell.saved = undefined;
    if (container.#cell !== cell || container.#pass === pass) return false;
    container.#pass = pass;
    return true;
  }
}

class CellIntake extends Intake {
  cell: Cell | undefined;
  pass = 0;

  override keeps(container: object): boolean {
    return Owned.claim(container, this.cell!, this.pass);
  }

  override made<Container extends object>(container: Container): Container {
    return new Owned(container, this.cell!, this.pass) as object as Container;
  }
}

/** The cells of one world that may have been changed since they were last checked. */
export class OpenCells {
  readonly #cells: Cell[] = [];

  add(cell: Cell): void {
    cell.saved = undefined;
    if (cell.openAt < 0) cell.openAt = this.#cells.push(cell) - 1;
  }

  drop(cell: Cell): void {
    if (cell.openAt < 0) return;
    const last = this.#cells.pop()!;
    if (last !== cell) this.#cells[(last.openAt = cell.openAt)] = last;
    cell.openAt = -1;
  }

  close(): void {
    while (this.#cells.length > 0) {
      const cell = this.#cells.at(-1)!;
      this.drop(cell);
      cell.column.adopt(cell, cell.live);
    }
  }

  abandon(): void {
    while (this.#cells.length > 0) this.#cells.pop()!.openAt = -1;
  }
}

export class ValueColumn {
  items: unknown[];
  readonly #place: ValuePlace;
  readonly #open: OpenCells;
  readonly #intake: CellIntake;
  #passes = 0;

  constructor(place: ValuePlace, items: unknown[], open: OpenCells) {
    this.items = items;
    this.#place = place;
    this.#open = open;
    this.#intake = new CellIntake(place.path);
  }

  get(row: number, writable: boolean): unknown {
    const item = this.items[row];
    if (typeof item !== 'object' || item === null) return item;
    const cell = item instanceof Cell ? item : (this.items[row] = this.adopt(new Cell(this, item), item));
    if (writable) this.#open.add(cell);
    else if (DEVELOPMENT) cell.lent = true;
    return cell.live;
  }

  set(row: number, input: unknown): void {
    const item = this.items[row];
    if (item instanceof Cell) this.#open.add(this.adopt(item, input));
    else this.items[row] = this.#copy(input);
  }

  /** Replaces the row with an immutable value, or with nothing. */
  reset(row: number, saved: unknown): void {
    const item = this.items[row];
    if (item instanceof Cell) {
      if (saved !== undefined && item.saved === saved) return;
      this.#open.drop(item);
    }
    this.items[row] = saved;
  }

  /** The row's value in normal form, to be looked at now and not kept. */
  peek(row: number): unknown {
    const item = this.items[row];
    if (!(item instanceof Cell)) return item;
    return item.openAt < 0 ? item.live : this.#copy(item.live);
  }

  /** An immutable equal of the row's value. It is copied only if it was written since the last time. */
  save(row: number): unknown {
    const item = this.items[row];
    if (!(item instanceof Cell)) return item;
    if (item.openAt >= 0) return this.#copy(item.live);
    if (DEVELOPMENT && item.lent && item.saved !== undefined) this.#checkUnchanged(item);
    if (item.saved === undefined) item.saved = this.#copy(item.live);
    return item.saved;
  }

  /** Makes `input` the cell's value, keeping those containers that are the cell's own. */
  adopt(cell: Cell, input: unknown): Cell {
    const intake = this.#intake;
    // An accessor inside `input` can lead back here for another row.
    const { cell: outerCell, pass: outerPass } = intake;
    intake.cell = cell;
    intake.pass = ++this.#passes;
    cell.live = this.#place.schema.accept(input, intake);
    intake.cell = outerCell;
    intake.pass = outerPass;
    return cell;
  }

  #copy(value: unknown): unknown {
    return this.#place.schema.accept(value, this.#place.intake);
  }

  #checkUnchanged(cell: Cell): void {
    cell.lent = false;
    const difference = compareValues(cell.saved, cell.live);
    if (!difference) return;
    cell.saved = undefined;
    fail(
      'write-undeclared',
      `${formatPath(this.#place.path, difference.path)} was changed through a reading accessor, or one kept too long.`,
      'Reach it through write(…) in the system that changes it.',
    );
  }
}
