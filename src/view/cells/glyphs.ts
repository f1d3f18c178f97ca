// The one door by which a game's text reaches a cell. Nothing that a terminal would obey gets through it.

import { eastAsianWidth } from 'get-east-asian-width';

// A glyph is a code point or CLUSTER, with WIDE set if it takes two columns. The second of those holds TAIL.
export const TAIL = 0;
export const NEWLINE = 10;
export const SPACE = 32;
export const CODE = (1 << 21) - 1;
/** Stands for several code points, whose text is kept beside it. */
export const CLUSTER = 0x110000;
export const WIDE = 1 << 21;
/** What an invisible character reads as. It takes no cell. */
export const NOTHING = -1;

const REPLACEMENT = 0xfffd;
/** In UTF-16 units. The longest emoji has 15, and only a pile of accents has more than this. */
const LONGEST_CLUSTER = 32;

const LINE_BREAK = /^[\n\r\u2028\u2029]/;
const INVISIBLE = /^[\p{Cf}\p{Default_Ignorable_Code_Point}]/u;
const CONTROL = /[\p{Cc}\p{Cs}]/u;
/** Characters that a terminal would join to the cell before or after: marks, halves of flags, parts of Hangul and prefixes. */
const JOINS =
  /^[\p{M}\p{Grapheme_Extend}\p{Emoji_Modifier}\p{Regional_Indicator}\u0d4e\u0e33\u0eb3\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff]/u;
const FLAG = /^\p{Regional_Indicator}{2}/u;
const EMOJI = /^\p{Emoji}\ufe0f/u;
const TAKES_ROOM = /[^\p{Mn}\p{Me}\p{Cf}]/gu;
const TRAILING_JOINERS = /[\u200c\u200d]+$/;

const segmenter = new Intl.Segmenter('en', { granularity: 'grapheme' });

const NOT_ALONE = 3;
/** For each UTF-16 unit met so far, its width if it is a whole grapheme among others like it, or else NOT_ALONE. */
const loneWidths = new Uint8Array(0x10000);

/** Reads text a grapheme at a time, and allocates nothing for the common ones. */
export class GlyphReader {
  glyph = NOTHING;
  /** The glyph's text, if it is a CLUSTER. */
  cluster = '';

  /** Reads the grapheme that starts at `at`, and returns where the next starts. */
  read(text: string, at: number): number {
    const unit = text.charCodeAt(at);
    const width = loneWidth(unit);
    if (width !== NOT_ALONE && (at + 1 === text.length || startsAnother(text.charCodeAt(at + 1)))) {
      this.glyph = width === 2 ? unit | WIDE : unit;
      return at + 1;
    }
    if (unit === NEWLINE) {
      this.glyph = NEWLINE;
      return at + 1;
    }
    // The segmenter copies what it is given, so it is given little.
    const grapheme = segmenter.segment(text.slice(at, at + 2 * LONGEST_CLUSTER)).containing(0)!.segment;
    this.glyph = this.#admit(grapheme);
    return at + grapheme.length;
  }

  #admit(grapheme: string): number {
    if (LINE_BREAK.test(grapheme)) return NEWLINE;
    if (grapheme === '\t') return SPACE;
    if (INVISIBLE.test(grapheme)) return NOTHING;
    if (CONTROL.test(grapheme)) return REPLACEMENT;

    const text = grapheme.normalize().replace(TRAILING_JOINERS, '');
    const isFlag = FLAG.test(text);
    if (!isFlag && JOINS.test(text)) return REPLACEMENT;

    const first = text.codePointAt(0)!;
    const wide = eastAsianWidth(first) === 2 ? WIDE : 0;
    if (text.length === (first > 0xffff ? 2 : 1) || text.length > LONGEST_CLUSTER) return first | wide;
    this.cluster = text;
    return CLUSTER | (EMOJI.test(text) || (text.match(TAKES_ROOM)?.length ?? 0) > 1 ? WIDE : wide);
  }
}

/** The text of a glyph, given what is kept beside it. */
export function glyphText(glyph: number, cluster: string): string {
  if (glyph === TAIL) return '';
  return (glyph & CODE) === CLUSTER ? cluster : String.fromCodePoint(glyph & CODE);
}

/** The UTF-16 offsets of the edges of the first `most` graphemes of `text`, from 0. */
export function boundaries(text: string, most = Infinity): number[] {
  const reader = new GlyphReader();
  const offsets = [0];
  for (let at = 0; at < text.length && offsets.length <= most;) offsets.push((at = reader.read(text, at)));
  return offsets;
}

function startsAnother(unit: number): boolean {
  return unit < 0x80 || loneWidth(unit) !== NOT_ALONE;
}

function loneWidth(unit: number): number {
  return loneWidths[unit] || (loneWidths[unit] = classify(unit));
}

function classify(unit: number): number {
  const character = String.fromCharCode(unit);
  const isSpecial = [LINE_BREAK, INVISIBLE, CONTROL, JOINS].some((pattern) => pattern.test(character));
  return isSpecial ? NOT_ALONE : eastAsianWidth(unit);
}
