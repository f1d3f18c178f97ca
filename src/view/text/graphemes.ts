import { isComplex, isPlain } from '../../core/formats/index.ts';
import { GRAPHEME, JOINED, markPlainBoundaries } from './breaks.ts';
import { isCursive, isEmoji, isNewline, isUnseen, scriptOf } from './characters.ts';
import { Face, type Glyph } from './face.ts';
import type { FontLibrary } from './fonts.ts';
import type { Flow, Look } from './look.ts';
import type { SystemFace } from './system-face.ts';

/** A glyph, from its grapheme's left edge on the baseline. */
export interface Mark {
  readonly glyph: Glyph;
  readonly x: number;
  readonly y: number;
}

/** What a reader takes for one character. Lengths are the layout's. */
export interface Grapheme {
  readonly start: number;
  readonly end: number;
  readonly code: number;
  /** An index into the looks. */
  readonly look: number;
  /** It reads from the right if this is odd. `base` is its paragraph's. */
  readonly level: number;
  readonly base: number;
  flags: number;
  /** Added on its left, unless it starts a line. */
  kerning: number;
  advance: number;
  /** Added on its right, unless it ends a line. */
  spacing: number;
  marks: Mark[];
}

export interface Sources {
  readonly library: FontLibrary;
  readonly system: SystemFace | undefined;
  /** Hears of a character that nothing can draw. */
  missing(code: number): void;
}

/** A face, or the system's glyph. Null for what isn't drawn. */
type Source = Face | Glyph | null;

const SPACES_PER_TAB = 4;
/** Marks past these are left out, so that no pile of accents covers the screen. */
const LONGEST_GRAPHEME = 32;

/** Cuts a text into graphemes, and gives each its direction, its glyphs and its width. */
export class Graphemes {
  readonly all: Grapheme[] = [];
  /** Whether something that it needs is on its way. */
  pending = false;
  readonly #text: string;
  readonly #looks: readonly Look[];
  readonly #flow: Flow;
  readonly #sources: Sources;

  constructor(text: string, looks: readonly Look[], flow: Flow, sources: Sources) {
    this.#text = text;
    this.#looks = looks;
    this.#flow = flow;
    this.#sources = sources;
    const { all } = this;
    this.#cut();
    const found = all.map((grapheme) => this.#sourceOf(grapheme));
    for (let first = 0, next = 0; first < all.length; first = next) {
      const { look, level } = all[first]!;
      for (let script = 0; next < all.length; next++) {
        const grapheme = all[next]!;
        const own = scriptOf(grapheme.code);
        if (found[next] !== found[first] || grapheme.look !== look || grapheme.level !== level) break;
        if (own && own !== (script ||= own)) break;
      }
      this.#fill(all.slice(first, next), found[first]!, all[first - 1]);
    }
  }

  #cut(): void {
    const text = this.#text;
    const { direction } = this.#flow;
    const { unicode } = this.#sources.library;
    const flags = new Uint8Array(text.length + 1);
    let plain = direction !== 'rtl';
    for (let at = 0; plain && at < text.length; at++) plain = isPlain(text.charCodeAt(at));
    const tables = plain || text === '' ? undefined : unicode.want();
    if (tables) tables.markBoundaries(text, flags);
    else markPlainBoundaries(text, flags);
    this.pending = !plain && text !== '' && !tables && !unicode.failed;
    flags[text.length] = GRAPHEME;
    const { levels, paragraphs } = tables?.bidi.getEmbeddingLevels(bidiStandIn(text), direction) ?? {};
    for (let start = 0, end = 0, look = 0, paragraph = 0; start < text.length; start = end) {
      const code = text.codePointAt(start)!;
      for (end = start + (code > 0xffff ? 2 : 1); !flags[end];) end++;
      while (this.#looks[look]!.end <= start) look++;
      while (paragraphs && paragraph < paragraphs.length - 1 && paragraphs[paragraph]!.end < start)
        paragraph++;
      // One literal, since V8 builds an object that spreads another many times as slowly.
      this.all.push({
        start,
        end,
        code,
        look,
        level: levels?.[start] ?? 0,
        base: paragraphs?.[paragraph]?.level ?? 0,
        flags: flags[start]!,
        kerning: 0,
        advance: 0,
        spacing: 0,
        marks: [],
      });
    }
  }

  /** Its characters that are drawn, composed where they can be, and mirrored if it reads from the right. */
  #codesOf({ start, end, code, level }: Grapheme): number[] {
    if (code === 9) return Array.from({ length: SPACES_PER_TAB }, () => 32);
    if (end - start === 1 && !(level & 1)) return isUnseen(code) ? [] : [code];
    const whole = this.#text.slice(start, Math.min(end, start + LONGEST_GRAPHEME)).normalize();
    const mirrored = level & 1 ? this.#sources.library.unicode.value?.bidi.getMirroredCharacter(whole) : null;
    return Array.from(mirrored ?? whole, (one) => one.codePointAt(0)!).filter((one) => !isUnseen(one));
  }

  #sourceOf(grapheme: Grapheme): Source {
    const { start, end, code, look } = grapheme;
    const { chain } = this.#looks[look]!;
    const quick = end - start === 1 && chain.quick(code);
    if (quick) return quick.source as Face;
    const codes = this.#codesOf(grapheme);
    if (codes.length === 0 || isNewline(code)) return null;
    const { system } = this.#sources;
    const whole = this.#text.slice(start, Math.min(end, start + LONGEST_GRAPHEME));
    const emoji = isEmoji(whole);
    // A bitmap font's own heart or star suits it better than any emoji.
    let face = chain.find(codes, emoji && !chain.first.bitmap);
    if (face === null && emoji && !system) face = chain.find(codes);
    if (face === null && /\s/.test(whole)) face = chain.find([32]);
    if (face === null && system && !this.pending) return system.glyphOf(whole);
    if (face === null) face = chain.find(codes.slice(0, 1));
    if (face === null && !this.pending) this.#sources.missing(code);
    if (face === null) face = chain.face;
    this.pending ||= face === undefined;
    return face ?? null;
  }

  #fill(run: Grapheme[], source: Source, before: Grapheme | undefined): void {
    const { size, chain, letterSpacing } = this.#looks[run[0]!.look]!;
    if (!source) return;
    const growth = source instanceof Face ? chain.growthOf(source) * size : 0;
    if (!(source instanceof Face && this.#shape(run, source, growth))) {
      for (const grapheme of run) {
        for (const glyph of source instanceof Face ? this.#glyphsOf(grapheme, source) : [source]) {
          const mark = { glyph, x: grapheme.advance + growth, y: 0 };
          // A push on to an empty list reserves room for seventeen.
          if (grapheme.marks.length === 0) grapheme.marks = [mark];
          else grapheme.marks.push(mark);
          if (glyph.advance > 0) grapheme.advance += glyph.advance * size + 2 * growth;
        }
        const left = before?.marks.at(-1)?.glyph;
        const right = grapheme.marks[0]?.glyph;
        if (
          source instanceof Face &&
          left?.source === source &&
          right &&
          (before!.level | grapheme.level) % 2 === 0
        )
          grapheme.kerning = source.kerning[left.row + right.column]! * size;
        before = grapheme;
      }
    }
    run.forEach((grapheme, i) => {
      const isOnLeft = ((grapheme.level & 1 ? grapheme : run[i + 1])?.flags ?? 0) & JOINED;
      if (!isOnLeft && !isCursive(grapheme.code)) grapheme.spacing = letterSpacing * size;
    });
  }

  #glyphsOf(grapheme: Grapheme, face: Face): Glyph[] {
    const codes = this.#codesOf(grapheme);
    if (codes.length === 1 && face.has(codes[0]!)) return [face.glyphOf(codes[0]!)];
    return codes
      .filter((code, i) => i === 0 || face.has(code))
      .map((code) => face.glyphOf(face.has(code) || !/\s/.test(String.fromCodePoint(code)) ? code : 32));
  }

  /** Returns false if the run needs no shaper, or has none. */
  #shape(run: Grapheme[], face: Face, growth: number): boolean {
    const isHard = ({ start, end, code }: Grapheme): boolean =>
      isComplex(code) || end - start > (code > 0xffff ? 2 : 1);
    if (!face.hasTables || !run.some(isHard)) return false;
    const { shaper } = this.#sources.library;
    const engine = shaper.want();
    this.pending ||= !engine && !shaper.failed;
    if (!engine) return false;
    const { start, level, look } = run[0]!;
    const { size, letterSpacing } = this.#looks[look]!;
    const rtl = (level & 1) === 1;
    const ligatures = letterSpacing === 0 || isCursive(run[0]!.code);
    const { language } = this.#flow;
    const shaped = engine.shape(this.#text, { face, start, end: run.at(-1)!.end, rtl, language, ligatures });
    if (rtl) shaped.reverse();
    for (let first = 0, from = 0; first < run.length;) {
      // Takes graphemes until one starts a cluster: those that a ligature has swallowed start none.
      let [next, to] = [first, from];
      do {
        for (const { end } = run[next++]!; to < shaped.length && shaped[to]!.cluster < end;) to++;
      } while (next < run.length && (shaped[to]?.cluster ?? Infinity) >= run[next]!.end);
      const glyphs = shaped.slice(from, Math.min(to, from + LONGEST_GRAPHEME * (next - first)));
      const { marks } = run[rtl ? next - 1 : first]!;
      const added = isCursive(run[first]!.code) ? 0 : growth;
      let pen = added;
      for (const { id, advance, x, y } of rtl ? glyphs.reverse() : glyphs) {
        marks.push({ glyph: face.glyph(id), x: pen + x * size, y: -y * size });
        pen += advance * size;
      }
      for (let i = first; i < next; i++) {
        run[i]!.advance = (pen + added) / (next - first);
        if (i > first) run[i]!.flags = GRAPHEME | JOINED;
      }
      [first, from] = [next, to];
    }
    return true;
  }
}

/** The bidi library takes each half of a surrogate pair for a Latin letter, so pairs are swapped for their like. */
function bidiStandIn(text: string): string {
  return text.replace(/[\u{10000}-\u{10ffff}]/gu, (pair) => {
    if (/[\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(pair)) return '\u05d0\u05d0';
    return /\p{L}/u.test(pair) ? 'aa' : '**';
  });
}
