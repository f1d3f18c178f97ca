import { fail } from '../../core/errors/index.ts';
import { Cells } from './cells.ts';
import { SPACE } from './glyphs.ts';
import { CellInput, type CellPoint } from './input.ts';
import { Region } from './region.ts';
import { type Style, styleOf } from './style.ts';

/** Each way. An 8K display holds fewer cells than this in a tiny font. */
export const LARGEST_GRID = 2048;

/** What a cell holds. `text` is one grapheme, or '' for the second column of a wide one. */
export interface Cell extends Style {
  text: string;
}

/** A screen of coloured cells, drawn afresh each frame through the region that `begin` returns. */
export class Grid {
  readonly input = new CellInput();
  width = 0;
  height = 0;
  /** Where the terminal's own cursor shows this frame, if it does. */
  cursor: CellPoint | undefined;
  /** @internal */
  cells = new Cells(0);
  /** @internal How many modal regions have opened this frame. */
  modals = 0;
  /** @internal The layer that gets input: the number of modal regions in the frame before. */
  top = 0;

  constructor(width: number, height: number) {
    this.resize(width, height);
  }

  /** A change of size blanks the grid. */
  resize(width: number, height: number): void {
    if (![width, height].every((size) => Number.isInteger(size) && size >= 0 && size <= LARGEST_GRID)) {
      fail(
        'grid-size',
        `A grid can't be ${width} by ${height} cells.`,
        `Give whole numbers from 0 to ${LARGEST_GRID}.`,
      );
    }
    if (width === this.width && height === this.height) return;
    this.width = width;
    this.height = height;
    this.cells = new Cells(width * height);
    this.cursor = undefined;
  }

  /** Starts a frame: blanks the grid, takes the next key or click from `input`, and returns the whole screen. */
  begin(): Region {
    // An event that came just as a modal region opened or closed may have been offered to the wrong layer.
    this.input.advance(this.modals !== this.top);
    this.top = this.modals;
    this.modals = 0;
    this.cursor = undefined;
    this.cells.fill(0, this.width * this.height, SPACE, 0, 0);
    return new Region(this, undefined, 0, 0, this.width, this.height);
  }

  /** Undefined outside the grid. */
  cellAt(x: number, y: number): Cell | undefined {
    if (!(x >= 0 && x < this.width && y >= 0 && y < this.height)) return undefined;
    const { cells } = this;
    const at = (y | 0) * this.width + (x | 0);
    return { text: cells.text(at, at + 1), ...styleOf(cells.inks[at]!, cells.papers[at]!) };
  }

  /** A line for each row, with no styles and no spaces at its end. */
  toText(): string {
    const { cells, width, height } = this;
    return Array.from({ length: height }, (_, y) => cells.text(y * width, (y + 1) * width).trimEnd()).join(
      '\n',
    );
  }
}
