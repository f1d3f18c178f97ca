import * as harfbuzz from 'harfbuzzjs';
import type { Face } from './face.ts';

// A chunk of its own, which only scripts that need shaping ask for.

export interface ShapedGlyph {
  readonly id: number;
  /** The index in the text of the first character that it stands for. */
  readonly cluster: number;
  /** In ems, with Y up. */
  readonly advance: number;
  readonly x: number;
  readonly y: number;
}

export interface Run {
  readonly face: Face;
  readonly start: number;
  readonly end: number;
  readonly rtl: boolean;
  readonly language: string;
  readonly ligatures: boolean;
}

/** How much of the text on each side decides how letters join, in code units. */
const CONTEXT = 10;
const NO_LIGATURES = ['liga', 'clig'].map((tag) => new harfbuzz.Feature(tag, 0));
const buffer = new harfbuzz.Buffer();
const fonts = new WeakMap<Face, harfbuzz.Font>();

/** The glyphs of a stretch that has one font, script and direction, from the left. */
export function shape(text: string, { face, start, end, rtl, language, ligatures }: Run): ShapedGlyph[] {
  let font = fonts.get(face);
  if (!font) fonts.set(face, (font = new harfbuzz.Font(new harfbuzz.Face(new harfbuzz.Blob(face.tables)))));
  const from = Math.max(0, start - CONTEXT);
  buffer.reset();
  buffer.addText(text.slice(from, end + CONTEXT), start - from, end - start);
  buffer.setDirection(rtl ? harfbuzz.Direction.RTL : harfbuzz.Direction.LTR);
  buffer.setFlags(harfbuzz.BufferFlag.REMOVE_DEFAULT_IGNORABLES);
  buffer.setLanguage(/^[a-z\d-]{2,35}$/i.test(language) ? language : 'und');
  buffer.guessSegmentProperties();
  harfbuzz.shape(font, buffer, ligatures ? [] : NO_LIGATURES);
  const { unitsPerEm } = face.facts;
  const positions = buffer.getGlyphPositions();
  return buffer.getGlyphInfos().map(({ codepoint, cluster }, i) => {
    const { xAdvance, xOffset, yOffset } = positions[i]!;
    const [advance, x, y] = [xAdvance / unitsPerEm, xOffset / unitsPerEm, yOffset / unitsPerEm];
    return { id: codepoint, cluster: from + cluster, advance, x, y };
  });
}
