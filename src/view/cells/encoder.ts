import { Cells } from './cells.ts';
import { CLUSTER, CODE, glyphText, SPACE, TAIL, WIDE } from './glyphs.ts';
import type { Grid } from './grid.ts';
import { type ColorDepth, readableOn, reduce } from './palette.ts';
import { counted, CSI, MARKS_SPACE, Pen } from './pen.ts';
import { COLOR } from './style.ts';

/** A longer frame may reach the terminal in pieces, so it is marked to be shown all at once. */
const SYNCHRONIZED_FROM = 1024;
/** Erasing and stepping over fewer cells than this takes more bytes than spaces do. */
const SHORTEST_ERASE = 10;
/** The glyph of a cell that may hold anything. */
const SPOILED = -1;

/** Turns each frame of a grid into the text that takes a terminal there from the frame before. */
export class Encoder {
  readonly depth: ColorDepth;
  readonly #pen = new Pen();
  #width = -1;
  #height = -1;
  /** The last frame as it was drawn, which shows cheaply that a row hasn't changed. */
  #drawn = new Cells(0);
  /** What the terminal shows: the last frame, in the terminal's colours. */
  #shown = new Cells(0);
  /** The row being encoded, in the terminal's colours. */
  #row = new Cells(0);
  #showsCursor: boolean | undefined;

  constructor(depth: ColorDepth = 24) {
    this.depth = depth;
  }

  /** Makes the next frame repaint everything, for when something else has written to the terminal. */
  reset(): void {
    this.#width = -1;
  }

  /** '' if the terminal would look no different. The first frame clears the screen, as does one of a new size. */
  encode(grid: Grid): string {
    const { width, height, cells, cursor } = grid;
    let out = width === this.#width && height === this.#height ? '' : this.#start(width, height);
    for (let y = 0; y < height; y++) {
      if (this.#takeRow(cells, y * width)) out += this.#encodeRow(y);
    }
    if (cursor) out += this.#pen.moveTo(cursor.x, cursor.y);
    if (this.#showsCursor !== (cursor !== undefined)) out = cursor ? `${out}${CSI}?25h` : `${CSI}?25l${out}`;
    this.#showsCursor = cursor !== undefined;
    return out.length < SYNCHRONIZED_FROM ? out : `${CSI}?2026h${out}${CSI}?2026l`;
  }

  #start(width: number, height: number): string {
    this.#width = width;
    this.#height = height;
    this.#drawn = new Cells(width * height);
    this.#shown = new Cells(width * height);
    this.#row = new Cells(width);
    this.#showsCursor = undefined;
    return this.#pen.clear();
  }

  /** If the row that starts at `start` was drawn differently this time, puts it in `#row` and returns true. */
  #takeRow(cells: Cells, start: number): boolean {
    const drawn = this.#drawn;
    const end = start + this.#width;
    if (isSameRange(cells, drawn, start, end)) return false;

    const { depth } = this;
    const row = this.#row;
    for (let at = start, x = 0; at < end; at++, x++) {
      const glyph = (row.glyphs[x] = drawn.glyphs[at] = cells.glyphs[at]!);
      const ink = (drawn.inks[at] = cells.inks[at]!);
      const paper = (drawn.papers[at] = cells.papers[at]!);
      if ((glyph & CODE) === CLUSTER) row.clusters[x] = drawn.clusters[at] = cells.clusters[at]!;

      const background = (row.papers[x] = reduce(paper, depth));
      if (depth === 0 || (glyph === SPACE && !(ink & MARKS_SPACE))) {
        row.inks[x] = 0;
        continue;
      }
      const color = reduce(ink & COLOR, depth);
      const isLost = color === background && color !== 0 && (ink & COLOR) !== paper && !isBlock(glyph);
      row.inks[x] = (ink & ~COLOR) | (isLost ? readableOn(background) : color);
    }
    return true;
  }

  #encodeRow(y: number): string {
    const width = this.#width;
    const start = y * width;
    const row = this.#row;
    const shown = this.#shown;
    const pen = this.#pen;
    let out = '';
    for (let x = 0; x < width;) {
      const glyph = row.glyphs[x]!;
      if (glyph === TAIL || isSame(row, x, shown, start + x)) {
        x++;
        continue;
      }
      out += this.#reach(x, y);

      const blanks = this.#erasable(x, start);
      if (blanks > 0) {
        out += pen.restyle(0, 0) + (x + blanks === width ? `${CSI}K` : counted(blanks, 'X'));
        shown.fill(start + x, start + x + blanks, SPACE, 0, 0);
        x += blanks;
        continue;
      }

      const ink = row.inks[x]!;
      const paper = row.papers[x]!;
      const text = glyphText(glyph, row.clusters[x]!);
      const next = x + (glyph & WIDE ? 2 : 1);
      out += pen.restyle(this.#takesAnyInk(x) ? pen.ink : ink, paper);
      // Terminals differ on what is left of a wide character that is half overwritten.
      const isSplitting = shown.glyphs[start + next - 1]! & WIDE && next < width;
      shown.glyphs[start + x] = glyph;
      shown.inks[start + x] = ink;
      shown.papers[start + x] = paper;
      shown.clusters[start + x] = text;
      if (glyph & WIDE) shown.glyphs[start + x + 1] = TAIL;
      if (isSplitting) shown.glyphs[start + next] = SPOILED;

      pen.x = next;
      if (hasDisputedWidth(glyph)) {
        // Drawn narrower than we think, it would leave a cell as it was. Drawn wider, it spills into the next ones.
        if (glyph & WIDE) out += counted(2, 'X');
        shown.glyphs.fill(SPOILED, start + next, start + Math.min(width, x + 2 * [...text].length));
        pen.loseColumn();
      }
      if (next === width) pen.loseColumn();
      out += text;
      x = next;
    }
    return out;
  }

  /** Takes the cursor to a cell, by writing the cells on the way again if that is shorter than a move. */
  #reach(x: number, y: number): string {
    const pen = this.#pen;
    const from = pen.x;
    const isAhead = pen.y === y && from >= 0 && from < x;
    const path = pen.moveTo(x, y);
    if (!isAhead || x - from >= path.length) return path;

    const row = this.#row;
    for (let at = from; at < x; at++) {
      const isAscii = row.glyphs[at] !== TAIL && row.glyphs[at]! < 0x80;
      const isInPen = row.papers[at] === pen.paper && (row.inks[at] === pen.ink || this.#takesAnyInk(at));
      if (!isAscii || !isInPen) return path;
    }
    return row.text(from, x);
  }

  /** Whether a cell of the row is a space that the pen's ink would leave no mark on. */
  #takesAnyInk(x: number): boolean {
    return this.#row.glyphs[x] === SPACE && this.#row.inks[x] === 0 && !(this.#pen.ink & MARKS_SPACE);
  }

  /**
   * How many cells to erase from `x`, or 0 if spaces are shorter. Only the default background is erased to,
   * since some terminals, such as GNU Screen, ignore any other.
   */
  #erasable(x: number, start: number): number {
    const row = this.#row;
    let end = x;
    let changed = 0;
    for (
      ;
      end < this.#width && row.glyphs[end] === SPACE && (row.inks[end]! | row.papers[end]!) === 0;
      end++
    ) {
      if (!isSame(row, end, this.#shown, start + end)) changed++;
    }
    return changed >= (end === this.#width ? `${CSI}K`.length : SHORTEST_ERASE) ? end - x : 0;
  }
}

function isSame(a: Cells, at: number, b: Cells, other: number): boolean {
  const glyph = a.glyphs[at]!;
  return (
    glyph === b.glyphs[other] &&
    a.inks[at] === b.inks[other] &&
    a.papers[at] === b.papers[other] &&
    ((glyph & CODE) !== CLUSTER || a.clusters[at] === b.clusters[other])
  );
}

function isSameRange(a: Cells, b: Cells, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (!isSame(a, at, b, at)) return false;
  return true;
}

/** Block elements paint pictures, in which two colours that become one should stay so. */
function isBlock(glyph: number): boolean {
  return glyph >= 0x2580 && glyph <= 0x259f;
}

/** Terminals measure emoji and clusters by different rules, and by different versions of Unicode. */
function hasDisputedWidth(glyph: number): boolean {
  const code = glyph & CODE;
  return (
    code === CLUSTER ||
    (code >= 0x1f000 && code < 0x20000) ||
    (glyph !== code && code > 0x2300 && code < 0x2e80)
  );
}
