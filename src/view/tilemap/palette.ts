import { cellOutline, type MapGrid } from '../../core/formats/index.ts';
import { Mat2d } from '../../core/math/index.ts';
import { Rect } from '../../core/spatial/index.ts';
import type { LayerCells, Plane, Tile } from '../../sim/tilemap/index.ts';
import type { Look, Looks } from './looks.ts';

const NOTHING: readonly Look[] = [];
/** For a number that the editor has no colour for. */
const GREY = '#808080';

/** The looks of each kind of cell in a layer. */
export class Palette {
  readonly plane: Plane;
  /** Around every look, and the cell itself, from a cell's `tileCorner`. */
  readonly reach: Rect;
  tallestStack = 1;
  /** By a look's `at`: how many pixels below its cell's centre it is y-sorted, if any. */
  readonly sortOffsets: Map<number, number> = new Map();
  readonly #cells: LayerCells;
  readonly #looks: Looks;
  readonly #cell: Rect;
  readonly #stacks: (readonly Look[])[] = [];
  readonly #values = new Map<number, readonly Look[]>();

  constructor(cells: LayerCells, plane: Plane, looks: Looks) {
    this.plane = plane;
    this.#cells = cells;
    this.#looks = looks;
    this.#cell = Rect.fromPoints(cellOutline(cells.data.grid));
    this.reach = { ...this.#cell };
  }

  /** Whether the order in which cells are drawn can show. */
  get mayOverlap(): boolean {
    return this.#cells.data.grid.orientation !== 'orthogonal' || !Rect.containsRect(this.#cell, this.reach);
  }

  /** Takes in the tiles that the layer has been given since the last call. Returns whether they reach further. */
  catchUp(): boolean {
    const { stacks } = this.#cells;
    const { width, height } = this.reach;
    while (this.plane === 'tiles' && this.#stacks.length < stacks.length) {
      const stack = stacks[this.#stacks.length]!.flatMap((tile) => this.#lookOf(tile) ?? []);
      for (const { box } of stack) Rect.union(this.reach, box, this.reach);
      this.tallestStack = Math.max(this.tallestStack, stack.length);
      this.#stacks.push(stack);
    }
    return this.reach.width > width || this.reach.height > height;
  }

  /** From back to front. */
  of(cell: number): readonly Look[] {
    if (this.plane === 'tiles') return this.#stacks[cell] ?? NOTHING;
    if (!this.#values.has(cell)) {
      const { legend, grid } = this.#cells.data;
      const color = legend?.find(({ value }) => value === cell)?.color ?? GREY;
      this.#values.set(cell, [this.#looks.ofColor(color, cellQuad(grid))]);
    }
    return this.#values.get(cell)!;
  }

  #lookOf(tile: Tile): Look | undefined {
    const look = this.#looks.ofTile(tile, this.#cells.data.grid);
    // Tiled makes a new property text, so a number may come as that.
    const offset = Number(tile.properties['ySortOffset']);
    if (look && Number.isFinite(offset)) this.sortOffsets.set(look.at, offset);
    return look;
  }
}

function cellQuad({ cellWidth, cellHeight }: MapGrid): Mat2d {
  return Mat2d.create(cellWidth, 0, 0, cellHeight);
}
