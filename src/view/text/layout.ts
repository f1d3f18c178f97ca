import type { Rect } from '../../core/spatial/index.ts';
import type { Glyph } from './face.ts';
import type { Look } from './look.ts';

export interface TextLine {
  /** Indices into the text. `end` is past any spaces that hang, and before a newline. */
  start: number;
  end: number;
  /** Its box, without those spaces. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** From the top of the layout. */
  baseline: number;
  rtl: boolean;
}

/** Where a text's cursor is drawn. */
export interface Caret {
  readonly x: number;
  readonly y: number;
  readonly height: number;
}

/** Text that has been set. Lengths are in the units of its size, from the top left and downwards. */
export class TextLayout {
  /** All the spans together. Indices count its UTF-16 code units. */
  text = '';
  /** Of the widest line. */
  width = 0;
  height = 0;
  /** Whether `maxLines` left something out. */
  truncated = false;
  /** Whether it lacks a font or the shaper that is on its way. */
  pending = false;
  /** There is always one. */
  readonly lines: TextLine[] = [];
  /** @internal What is drawn, line by line and from the left. The arrays may be longer. */
  count = 0;
  /** @internal */
  readonly glyphs: Glyph[] = [];
  /** @internal For each glyph: x, y, and an index into `looks`. */
  places: Float32Array = new Float32Array(0);
  /** @internal One for each span. */
  looks: Look[] = [];
  /** @internal For each code unit: the leading and trailing edges of the grapheme that starts there, or NaN. */
  edges: Float32Array = new Float32Array(0);

  /** Of the first line. */
  get baseline(): number {
    return this.lines[0]!.baseline;
  }

  /** Whether the first line reads from the right. */
  get rtl(): boolean {
    return this.lines[0]!.rtl;
  }

  /** The start of the grapheme after the one at an index, or the text's length. */
  next(index: number): number {
    let at = Math.max(index, 0) + 1;
    while (at < this.text.length && !this.#starts(at)) at++;
    return Math.min(at, this.text.length);
  }

  /** The last start of a grapheme before an index, or 0. */
  previous(index: number): number {
    let at = Math.min(index, this.text.length) - 1;
    while (at > 0 && !this.#starts(at)) at--;
    return Math.max(at, 0);
  }

  /** Where the caret stands before the grapheme at an index, or after the last. */
  caretAt(index: number): Caret {
    const at = index >= this.text.length ? this.text.length : this.previous((index || 0) + 1);
    const { start, end, x, y, height } = this.lines[this.#lastLine('start', at)]!;
    if (start === end) return { x, y, height };
    return { x: this.edges[at < end ? at * 2 : this.previous(end) * 2 + 1]!, y, height };
  }

  /** The index whose caret is nearest to a point. */
  indexAt(x: number, y: number): number {
    const { lines, edges } = this;
    const row = this.#lastLine('y', y);
    const { start, end } = lines[row]!;
    // The end of a line that wraps is the start of the next one.
    const last = lines[row + 1]?.start === end ? this.previous(end) : end;
    let best = start;
    let least = Infinity;
    for (let at = start; at <= last; at++) {
      const distance = Math.abs(edges[at < end ? at * 2 : this.previous(end) * 2 + 1]! - x);
      if (distance < least) [best, least] = [at, distance];
    }
    return best;
  }

  /** The boxes behind a stretch of the text. A line that reads both ways may have several. */
  ranges(from: number, to: number): Rect[] {
    const { edges } = this;
    return this.lines.flatMap(({ start, end, y, height }) => {
      const spans: [number, number][] = [];
      for (let at = Math.max(start, Math.min(from, to)); at < Math.min(end, Math.max(from, to)); at++) {
        const [a, b] = [edges[at * 2]!, edges[at * 2 + 1]!];
        if (this.#starts(at)) spans.push([Math.min(a, b), Math.max(a, b)]);
      }
      const boxes: Rect[] = [];
      for (const [left, right] of spans.sort((a, b) => a[0] - b[0])) {
        const box = boxes.at(-1);
        if (box && left - (box.x + box.width) < height / 1000) box.width = right - box.x;
        else boxes.push({ x: left, y, width: right - left, height });
      }
      return boxes;
    });
  }

  /** The index of the last line that has no more than a value, or else 0. */
  #lastLine(field: 'start' | 'y', value: number): number {
    let low = 0;
    for (let high = this.lines.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (this.lines[middle]![field] <= value) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #starts(index: number): boolean {
    return !Number.isNaN(this.edges[index * 2]);
  }
}
