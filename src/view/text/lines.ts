import { grown } from '../render/index.ts';
import { BREAK, JOINED } from './breaks.ts';
import { isNewline, isSpace, SOFT_HYPHEN } from './characters.ts';
import type { Grapheme, Mark } from './graphemes.ts';
import type { TextLayout } from './layout.ts';
import { shareOnLeft, type Flow, type Look } from './look.ts';

/** Indices into the graphemes. */
interface Row {
  readonly first: number;
  /** Past the last that counts for the width, and past the spaces that hang. */
  readonly solid: number;
  readonly end: number;
  /** Where the next row starts, or -1. */
  readonly next: number;
  /** A hyphen or an ellipsis. */
  readonly suffix?: Grapheme | undefined;
}

/** A text that is laid out again at its own width must not wrap for a rounding error. */
const SLACK = 1 + 1e-6;

/** Breaks graphemes into lines, and gives each glyph its place. */
export function setLines(layout: TextLayout, all: readonly Grapheme[], flow: Flow): void {
  const { looks, lines, text, glyphs } = layout;
  const rows: Row[] = [];
  layout.truncated = false;
  for (let first = 0; first >= 0; first = rows.at(-1)!.next) {
    let row = wrap(all, first, flow.width * SLACK, looks);
    if (rows.length + 1 >= flow.maxLines && row.next >= 0) {
      layout.truncated = row.next < all.length;
      if (layout.truncated && flow.ellipsis) row = elide(all, first, flow.width * SLACK, looks);
      row = { ...row, next: -1 };
    }
    rows.push(row);
  }
  const visuals = rows.map((row) => inVisualOrder(all, row));
  const widths = visuals.map(widthOf);
  layout.width = widths.reduce((most, width) => Math.max(most, width), 0);
  layout.height = layout.count = lines.length = 0;
  const edges = (layout.edges = grown(layout.edges, text.length * 2).fill(NaN));
  rows.forEach(({ first, solid, end }, index) => {
    const visual = visuals[index]!;
    const width = widths[index]!;
    const leader = all[first] ?? all.at(-1);
    const rtl = leader ? leader.base === 1 : flow.direction === 'rtl';
    const used = [...new Set([leader?.look ?? 0, ...visual.map(({ look }) => look)])].map((i) => looks[i]!);
    const above = used.reduce((most, look) => Math.max(most, look.above), -Infinity);
    const height = above + used.reduce((most, look) => Math.max(most, look.height - look.above), -Infinity);
    const room = (flow.width < Infinity ? flow.width : layout.width) - width;
    const x = used[0]!.snap(room * shareOnLeft(flow.align, rtl));
    const y = layout.height;
    const [start, stop] = [all[first]?.start ?? text.length, all[end]?.start ?? text.length];
    lines.push({ start, end: stop, x, y, width, height, baseline: y + above, rtl });
    layout.height += height;

    let pen = x;
    visual.forEach(({ start: at, level, look, kerning, advance, spacing, marks }, i) => {
      const left = pen;
      if (i > 0) pen += kerning;
      const places = (layout.places = grown(layout.places, (layout.count + marks.length) * 3));
      for (const mark of marks) {
        places[layout.count * 3] = pen + mark.x;
        places[layout.count * 3 + 1] = y + above + mark.y;
        places[layout.count * 3 + 2] = look;
        glyphs[layout.count++] = mark.glyph;
      }
      pen += advance + spacing;
      if (at < 0) return;
      edges[at * 2 + (level & 1)] = left;
      edges[at * 2 + 1 - (level & 1)] = pen;
    });
    if (rtl) pen = x;
    for (let i = solid; i < end || isNewline(i === end ? (all[i]?.code ?? 0) : 0); i++) {
      const { start: at, advance, spacing } = all[i]!;
      edges[at * 2] = pen;
      edges[at * 2 + 1] = pen += (rtl ? -1 : 1) * (advance + spacing);
    }
  });
}

/** As much as fits, up to the last place where a line may break. Failing that, any grapheme may start the next. */
function wrap(all: readonly Grapheme[], first: number, width: number, looks: readonly Look[]): Row {
  let pen = 0;
  let [allowed, possible] = [first, first];
  let suffix: Grapheme | undefined;
  for (let i = first; i < all.length; i++) {
    const { code, flags, kerning, advance, spacing } = all[i]!;
    if (isNewline(code)) return { first, solid: pen > width ? trim(all, first, i) : i, end: i, next: i + 1 };
    if (!(flags & JOINED)) possible = i;
    if (i > first && flags & BREAK) {
      const hyphen = all[i - 1]!.code === SOFT_HYPHEN ? suffixOf(all[i - 1]!, looks, '-') : undefined;
      if (!hyphen || pen + hyphen.advance <= width) [allowed, suffix] = [i, hyphen];
    }
    pen += (i > first ? kerning : 0) + advance;
    if (pen > width && possible > first && !isSpace(code)) {
      const end = allowed > first ? allowed : possible;
      return { first, solid: trim(all, first, end), end, next: end, suffix };
    }
    pen += spacing;
  }
  const end = all.length;
  return { first, solid: pen > width ? trim(all, first, end) : end, end, next: -1 };
}

/** As many graphemes as fit before an ellipsis. */
function elide(all: readonly Grapheme[], first: number, width: number, looks: readonly Look[]): Row {
  let end = first;
  for (let i = first, pen = 0; i < all.length && !isNewline(all[i]!.code); i++) {
    const { kerning, advance, spacing } = all[i]!;
    pen += (i > first ? kerning : 0) + advance + spacing;
    if (pen + (suffixOf(all[i]!, looks, '…')?.advance ?? 0) > width) break;
    if (!((all[i + 1]?.flags ?? 0) & JOINED)) end = i + 1;
  }
  end = trim(all, first, end);
  return { first, solid: end, end, next: -1, suffix: suffixOf(all[Math.max(first, end - 1)]!, looks, '…') };
}

function trim(all: readonly Grapheme[], first: number, end: number): number {
  while (end > first && isSpace(all[end - 1]!.code)) end--;
  return end;
}

/** A character that the text lacks, in the style of the one that it follows. */
function suffixOf(after: Grapheme, looks: readonly Look[], character: '-' | '…'): Grapheme | undefined {
  const { chain, size } = looks[after.look]!;
  const isSpelt = character === '…' && !chain.face?.has(0x2026) && chain.face?.has(46);
  const code = isSpelt ? 46 : character.charCodeAt(0);
  const face = chain.find([code]);
  if (!face) return undefined;
  const glyph = face.glyphOf(code);
  const step = glyph.advance * size;
  const marks: Mark[] = Array.from({ length: isSpelt ? 3 : 1 }, (_, i) => ({ glyph, x: i * step, y: 0 }));
  return {
    ...after,
    start: -1,
    level: after.base,
    kerning: 0,
    advance: marks.length * step,
    spacing: 0,
    marks,
  };
}

/** From the highest level down, each stretch at that level or above is reversed, as rule L2 of the bidi algorithm has it. */
function inVisualOrder(all: readonly Grapheme[], { first, solid, suffix }: Row): Grapheme[] {
  const row = all.slice(first, solid);
  if (suffix) row.push(suffix);
  for (let level = row.reduce((most, one) => Math.max(most, one.level), 0); level > 0; level--) {
    for (let from = 0, to = 0; from < row.length; from = ++to) {
      while (to < row.length && row[to]!.level >= level) to++;
      for (let a = from, b = to - 1; a < b; a++, b--) [row[a], row[b]] = [row[b]!, row[a]!];
    }
  }
  return row;
}

function widthOf(visual: readonly Grapheme[]): number {
  const sum = visual.reduce((pen, one, i) => pen + (i > 0 ? one.kerning : 0) + one.advance + one.spacing, 0);
  return sum - (visual.at(-1)?.spacing ?? 0);
}
