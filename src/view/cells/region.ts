import { fail, suggest } from '../../core/errors/index.ts';
import { clamp } from '../../core/math/index.ts';
import { Area, whole } from './area.ts';
import { CLUSTER, GlyphReader, NEWLINE, NOTHING, SPACE, TAIL, WIDE } from './glyphs.ts';
import { BENEATH, inkOf, type Paint, paperOf, type Style } from './style.ts';
import { run, type Text } from './text.ts';
import { type Track, trackSizes } from './tracks.ts';

/** Where text goes in a space that is wider than it. */
export type Align = 'left' | 'center' | 'right';

/** How `write` places a line. */
export interface WriteOptions extends Style {
  /** The columns that it may take. By default, all up to the region's right edge. */
  width?: number;
  align?: Align;
  /** Whether text that is cut ends in '…'. True by default. */
  ellipsis?: boolean;
}

/** How `paragraph` places its lines. */
export interface ParagraphOptions extends Style {
  align?: Align;
  /** With 'bottom', the last line is on the last row, as in a log. */
  anchor?: 'top' | 'bottom';
  /** How many lines to scroll away from the anchor. It stops at the far end. */
  scroll?: number;
}

/** The style is the border's. A background fills the inside too. */
export interface BoxOptions extends Style {
  /** 'round' by default. */
  border?: keyof typeof BORDERS;
  /** Set into the top edge, at the left. */
  title?: Text;
  /** Set into the bottom edge, at the right. */
  footer?: Text;
}

/** The style is the filled part's. */
export interface BarOptions extends Style {
  /** The colour of the empty part. With none, it is dotted. */
  track?: Paint;
}

/** Across, down, and then the corners in reading order. */
const BORDERS = { round: '─│╭╮╰╯', single: '─│┌┐└┘', double: '═║╔╗╚╝', heavy: '━┃┏┓┗┛', ascii: '-|++++' };
const EIGHTHS = ' ▏▎▍▌▋▊▉';
const ELLIPSIS = 0x2026;

const reader = new GlyphReader();

/**
 * A rectangle of the screen, valid for one frame. Places count cells from its top left, and whatever falls
 * outside it is clipped.
 */
export class Region extends Area {
  /** What text has unless its style says otherwise. */
  #ink = 0;

  /** A part of this region. It may reach outside, which is a way to scroll. */
  region(x: number, y: number, width = this.width - x, height = this.height - y): Region {
    const part = new Region(this.grid, this, x, y, width, height);
    part.#ink = this.#ink;
    return part;
  }

  /** What is left inside a margin of `x` columns at each side, and `y` rows above and below. */
  inset(x: number, y = 0): Region {
    return this.region(x, y, this.width - 2 * x, this.height - 2 * y);
  }

  /** A part of this size in the middle, or as much of it as fits. */
  center(width: number, height: number): Region {
    width = Math.min(width, this.width);
    height = Math.min(height, this.height);
    return this.region((this.width - width) / 2, (this.height - height) / 2, width, height);
  }

  /** Splits it from top to bottom: `const [header, body] = screen.rows([1, '*'])`. */
  rows<const T extends readonly Track[]>(tracks: T, gap = 0): { -readonly [K in keyof T]: Region } {
    return split(tracks, this.height, gap, (at, size) => this.region(0, at, this.width, size));
  }

  /** Splits it from left to right. */
  columns<const T extends readonly Track[]>(tracks: T, gap = 0): { -readonly [K in keyof T]: Region } {
    return split(tracks, this.width, gap, (at, size) => this.region(at, 0, size, this.height));
  }

  /** The same rectangle, cleared. In any frame that draws it, it and its parts get all the input. */
  modal(style?: Style): Region {
    const modal = this.region(0, 0);
    modal.layer = ++this.grid.modals;
    this.grid.cursor = undefined;
    return modal.clear(style);
  }

  /** Blanks it. From now on, its text and that of parts made from it have this style unless they give another. */
  clear(style?: Style): this {
    this.#ink = inkOf(style, this.#ink);
    this.fill(' ', style);
    return this;
  }

  /** Repeats one character over all of it. */
  fill(character: string, style?: Style): void {
    if (this.left >= this.right) return;
    const { cells, width } = this.grid;
    const ink = inkOf(style, this.#ink);
    const paper = paperOf(style, BENEATH);
    const glyph = firstGlyph(character);
    for (let y = this.top; y < this.bottom; y++) {
      if (glyph < CLUSTER) cells.fill(y * width + this.left, y * width + this.right, glyph, ink, paper);
      else {
        const step = glyph & WIDE ? 2 : 1;
        const start = this.left - ((this.left - this.x) % step);
        for (let x = start; x < this.right; x += step) this.#place(x, y, glyph, reader.cluster, ink, paper);
      }
    }
  }

  /** Restyles what is already drawn, as for a selection or a dimmed backdrop. */
  tint(style: Style): void {
    const { glyphs, inks, papers } = this.grid.cells;
    const { width } = this.grid;
    const set = inkOf(style, 0);
    const kept = inkOf(style, -1) ^ set;
    const paper = paperOf(style, BENEATH);
    for (let y = this.top; y < this.bottom && this.left < this.right; y++) {
      // A wide character has one style, so it is restyled whole.
      const from = y * width + this.left;
      const to = y * width + this.right;
      const end = glyphs[to - 1]! & WIDE ? to + 1 : to;
      for (let at = glyphs[from] === TAIL ? from - 1 : from; at < end; at++) {
        inks[at] = (inks[at]! & kept) | set;
        if (paper !== BENEATH) papers[at] = paper;
      }
    }
  }

  /** Draws one character: the quick way to draw a map. */
  put(x: number, y: number, character: string, style?: Style): void {
    const row = this.y + whole(y);
    if (row < this.top || row >= this.bottom) return;
    const glyph = firstGlyph(character);
    this.#place(
      this.x + whole(x),
      row,
      glyph,
      reader.cluster,
      inkOf(style, this.#ink),
      paperOf(style, BENEATH),
    );
  }

  /** Draws one line, cut to fit, and returns the column just after it. */
  write(x: number, y: number, text: Text, options?: WriteOptions): number {
    x = whole(x);
    const room = whole(Math.min(options?.width ?? Infinity, this.width - x));
    if (room <= 0) return x;
    const { cells, length } = run.line(text, inkOf(options, this.#ink), paperOf(options, BENEATH), room);
    if (length > room) {
      if (options?.ellipsis !== false) cells.fill(room - 1, room, ELLIPSIS, cells.inks[room - 1]!, BENEATH);
      else if (cells.glyphs[room] === TAIL) cells.glyphs[room - 1] = SPACE;
    }
    const shown = Math.min(length, room);
    x += indent(options?.align, room - shown);
    this.#copy(x, whole(y), 0, shown);
    return x + shown;
  }

  /** Draws text wrapped to its width, and returns how many lines that makes, shown or not. */
  paragraph(text: Text, options?: ParagraphOptions): number {
    if (this.width === 0) return 0;
    const bounds = run.lines(text, inkOf(options, this.#ink), paperOf(options, BENEATH), this.width);
    const count = bounds.length / 2;
    const scroll = whole(clamp(options?.scroll ?? 0, 0, Math.max(0, count - this.height)));
    const first = options?.anchor === 'bottom' ? count - this.height - scroll : scroll;
    for (let line = Math.max(0, first); line < Math.min(count, first + this.height); line++) {
      const from = bounds[2 * line]!;
      const to = bounds[2 * line + 1]!;
      this.#copy(indent(options?.align, this.width - (to - from)), line - first, from, to);
    }
    return count;
  }

  /** Draws a border round its edge, blanks the inside, and returns that. */
  box(options: BoxOptions = {}): Region {
    const { border = 'round', title, footer, background, color } = options;
    if (!Object.hasOwn(BORDERS, border)) {
      fail(
        'border-unknown',
        `${JSON.stringify(border)} is not a border.`,
        suggest(border, Object.keys(BORDERS)),
      );
    }
    const parts = BORDERS[border];
    const right = this.width - 1;
    const bottom = this.height - 1;
    this.fill(' ', { background });
    for (const y of [0, bottom]) this.region(0, y, this.width, 1).fill(parts[0]!, options);
    for (const x of [0, right]) this.region(x, 0, 1, this.height).fill(parts[1]!, options);
    for (let corner = 0; corner < 4; corner++) {
      this.put(corner & 1 ? right : 0, corner & 2 ? bottom : 0, parts[2 + corner]!, options);
    }
    const edge = this.inset(1);
    if (title) edge.write(0, 0, [' ', title, ' '], { color, bold: true });
    if (footer) edge.write(0, bottom, [' ', footer, ' '], { color, align: 'right' });
    return this.inset(1, 1);
  }

  /** Fills `fraction` of its width from the left, to an eighth of a cell. */
  bar(fraction: number, options: BarOptions = {}): void {
    const eighths = Math.round(clamp(fraction || 0, 0, 1) * this.width * 8);
    const full = eighths >> 3;
    const style = { ...options, background: options.track ?? options.background };
    this.region(0, 0, full).fill('█', style);
    this.region(full, 0).fill(options.track ? ' ' : '·', { ...style, dim: true });
    if (eighths & 7) this.region(full, 0, 1).fill(EIGHTHS[eighths & 7]!, style);
  }

  /** Copies a range of the text last laid out. */
  #copy(x: number, y: number, from: number, to: number): void {
    const row = this.y + y;
    if (row < this.top || row >= this.bottom) return;
    const { glyphs, clusters, inks, papers } = run.cells;
    const shift = this.x + x - from;
    for (let at = from; at < to; at++) {
      if (glyphs[at] !== TAIL)
        this.#place(at + shift, row, glyphs[at]!, clusters[at]!, inks[at]!, papers[at]!);
    }
  }

  /** `x` and `y` are on the whole screen, and the row is known to show. */
  #place(x: number, y: number, glyph: number, cluster: string, ink: number, paper: number): void {
    if (glyph & WIDE && (x === this.left - 1 || x === this.right - 1)) {
      // Half a character can't be shown.
      glyph = SPACE;
      x = Math.max(x, this.left);
    }
    if (x >= this.left && x < this.right)
      this.grid.cells.set(y * this.grid.width + x, glyph, cluster, ink, paper);
  }
}

/** Its text, if it is a cluster, is left in `reader`. */
function firstGlyph(character: string): number {
  if (character === '') return SPACE;
  reader.read(character, 0);
  return reader.glyph === NOTHING || reader.glyph === NEWLINE ? SPACE : reader.glyph;
}

function indent(align: Align | undefined, spare: number): number {
  return align === 'right' ? spare : align === 'center' ? spare >> 1 : 0;
}

function split<T extends readonly Track[]>(
  tracks: T,
  room: number,
  gap: number,
  part: (at: number, size: number) => Region,
): { -readonly [K in keyof T]: Region } {
  let at = 0;
  return trackSizes(tracks, room - gap * (tracks.length - 1)).map((size) => {
    const region = part(at, size);
    at += size + gap;
    return region;
  }) as { -readonly [K in keyof T]: Region };
}
