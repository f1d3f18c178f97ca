import { grown } from '../render/index.ts';
import type { Face, Glyph } from './face.ts';
import type { TextLayout } from './layout.ts';
import { shareOnLeft, type Flow } from './look.ts';

/**
 * Sets a text that is one line of plain characters from one font, as the general path would, and allocates nothing.
 * For any other it returns false.
 */
export function setPlainLine(layout: TextLayout, flow: Flow): boolean {
  const { text, looks, glyphs } = layout;
  const { length } = text;
  const look = looks[0]!;
  const { chain, size } = look;
  const first = length > 0 ? chain.quick(text.charCodeAt(0)) : null;
  if (!first || looks.length > 1 || flow.direction === 'rtl') return false;
  const { kerning } = first.source as Face;
  const growth = chain.growthOf(first.source) * size;
  const spacing = look.letterSpacing * size;
  const baseline = look.above;
  const places = (layout.places = grown(layout.places, length * 3));
  const edges = (layout.edges = grown(layout.edges, length * 2));
  let pen = 0;
  let row = 0;
  for (let at = 0; at < length; at++) {
    const glyph: Glyph | null = chain.quick(text.charCodeAt(at));
    if (glyph === null) return false;
    glyphs[at] = glyph;
    edges[at * 2] = pen;
    pen += kerning[row + glyph.column]! * size;
    places[at * 3] = pen + growth;
    places[at * 3 + 1] = baseline;
    places[at * 3 + 2] = 0;
    edges[at * 2 + 1] = pen += glyph.advance * size + 2 * growth + spacing;
    row = glyph.row;
  }
  const width = pen - spacing;
  if (width > flow.width) return false;
  const x = flow.width < Infinity ? look.snap((flow.width - width) * shareOnLeft(flow.align, false)) : 0;
  for (let at = 0; at < length && x !== 0; at++) {
    places[at * 3]! += x;
    edges[at * 2]! += x;
    edges[at * 2 + 1]! += x;
  }
  const { lines } = layout;
  const line = (lines[0] ??= { start: 0, end: 0, x, y: 0, width, height: 0, baseline, rtl: false });
  if (lines.length > 1) lines.length = 1;
  line.end = layout.count = length;
  line.x = x;
  line.width = layout.width = width;
  line.height = layout.height = look.height;
  line.baseline = baseline;
  line.rtl = layout.truncated = layout.pending = false;
  return true;
}
