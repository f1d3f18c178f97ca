import { Cells } from './cells.ts';
import { CODE, GlyphReader, NEWLINE, NOTHING, SPACE, TAIL, WIDE } from './glyphs.ts';
import { BENEATH, inkOf, paperOf, type Style, styleOf } from './style.ts';

/** Text in a style of its own. */
export interface Span extends Style {
  text: Text;
}

/** A string, a number, a {@link Span} or a list of these. `false`, `null` and `undefined` show nothing. */
export type Text = string | number | Span | readonly Text[] | false | null | undefined;

const CLOSES = /[\p{Pe}\p{Pf}\p{Po}\p{Lm}]/u;
const OPENS = /[\p{Ps}\p{Pi}]/u;
const HYPHEN = 45;

/** Text as one long row of cells, ready to be cut, wrapped and copied into a grid. */
class Run {
  cells = new Cells(256);
  length = 0;
  readonly #reader = new GlyphReader();
  #limit = 0;
  #newline = NEWLINE;

  /** Lays out one line, with spaces for line breaks. It stops soon after `limit` columns. */
  line(text: Text, ink: number, paper: number, limit = Infinity): this {
    return this.#start(text, ink, paper, limit, SPACE);
  }

  /** Lays out lines of at most `width` columns. Returns where each starts and ends, in pairs. */
  lines(text: Text, ink: number, paper: number, width: number): number[] {
    const { cells, length } = this.#start(text, ink, paper, Infinity, NEWLINE);
    const { glyphs } = cells;
    const bounds: number[] = [];
    for (let start = 0; start < length;) {
      let end = start;
      while (end < length && end - start < width && glyphs[end] !== NEWLINE) end++;
      let next = end;
      if (end < length && glyphs[end] !== NEWLINE) {
        next = end = lastBreak(glyphs, start, end);
        while (next < length && glyphs[next] === SPACE) next++;
        while (end > start && glyphs[end - 1] === SPACE) end--;
      }
      bounds.push(start, end);
      start = glyphs[next] === NEWLINE ? next + 1 : next;
    }
    return bounds;
  }

  #start(text: Text, ink: number, paper: number, limit: number, newline: number): this {
    this.length = 0;
    this.#limit = limit;
    this.#newline = newline;
    this.#add(text, ink, paper);
    return this;
  }

  #add(text: Text, ink: number, paper: number): void {
    if (typeof text === 'string') this.#addString(text, ink, paper);
    else if (typeof text === 'number') this.#addString(String(text), ink, paper);
    else if (!text) return;
    else if (isList(text)) for (const part of text) this.#add(part, ink, paper);
    else this.#add(text.text, inkOf(text, ink), paperOf(text, paper));
  }

  #addString(text: string, ink: number, paper: number): void {
    const reader = this.#reader;
    const limit = this.#limit;
    let { length } = this;
    this.#reserve(Math.min(length + 2 * text.length, limit + 2));
    const { glyphs, inks, papers, clusters } = this.cells;
    for (let at = 0; at < text.length && length <= limit;) {
      at = reader.read(text, at);
      const { glyph } = reader;
      if (glyph === NOTHING) continue;
      if (glyph > 0xffff) clusters[length] = reader.cluster;
      inks[length] = ink;
      papers[length] = paper;
      glyphs[length++] = glyph === NEWLINE ? this.#newline : glyph;
      if (glyph & WIDE) {
        inks[length] = ink;
        papers[length] = paper;
        glyphs[length++] = TAIL;
      }
    }
    this.length = length;
  }

  #reserve(count: number): void {
    const old = this.cells;
    if (count <= old.glyphs.length) return;
    const cells = (this.cells = new Cells(Math.ceil(Math.max(count, 2 * old.glyphs.length))));
    cells.glyphs.set(old.glyphs);
    cells.inks.set(old.inks);
    cells.papers.set(old.papers);
    for (let at = 0; at < this.length; at++) cells.clusters[at] = old.clusters[at]!;
  }
}

/** Scratch, valid until the next text is laid out. */
export const run = new Run();

/** The columns that `text` takes on one line. */
export function widthOf(text: Text): number {
  return run.line(text, 0, BENEATH).length;
}

/** `text` as one line with no styles, and with nothing that a terminal would obey. */
export function plain(text: Text): string {
  const { cells, length } = run.line(text, 0, BENEATH);
  return cells.text(0, length);
}

/** Breaks `text` into lines of at most `width` columns, as `paragraph` does. */
export function wrap(text: Text, width: number): Span[][] {
  const bounds = run.lines(text, 0, BENEATH, Math.max(1, Math.floor(width) || 0));
  const lines: Span[][] = [];
  for (let line = 0; line < bounds.length; line += 2) {
    lines.push(spansOf(run.cells, bounds[line]!, bounds[line + 1]!));
  }
  return lines;
}

function spansOf(cells: Cells, from: number, to: number): Span[] {
  const { inks, papers } = cells;
  const spans: Span[] = [];
  for (let start = from, end = from; start < to; start = end) {
    while (end < to && inks[end] === inks[start] && papers[end] === papers[start]) end++;
    spans.push({ text: cells.text(start, end), ...styleOf(inks[start]!, papers[start]!) });
  }
  return spans;
}

/** Where to end a line that can't go past `end`. A word longer than the line is cut between graphemes. */
function lastBreak(glyphs: Int32Array, start: number, end: number): number {
  let word = start;
  while (word < end && glyphs[word] === SPACE) word++;
  for (let at = end; at > word; at--) if (canBreakBefore(glyphs, at)) return at;
  if (glyphs[end] !== TAIL) return end;
  return end - 1 > start ? end - 1 : end + 1;
}

function canBreakBefore(glyphs: Int32Array, at: number): boolean {
  const next = glyphs[at]!;
  if (next === TAIL) return false;
  const last = glyphs[at - 1] || glyphs[at - 2]!;
  if (next === SPACE || last === SPACE) return true;
  // A hyphen that starts a word is a minus sign.
  if (last === HYPHEN) return at > 1 && glyphs[at - 2] !== SPACE;
  return ((last | next) & WIDE) !== 0 && !matches(CLOSES, next) && !matches(OPENS, last);
}

function matches(pattern: RegExp, glyph: number): boolean {
  return (glyph & CODE) <= 0xffff && pattern.test(String.fromCharCode(glyph & CODE));
}

function isList(text: Span | readonly Text[]): text is readonly Text[] {
  return Array.isArray(text);
}
