import { posix } from 'node:path';
import type { FontEntry } from '../../../core/assets/index.ts';
import { fail } from '../../../core/errors/index.ts';
import { LARGEST_GLYPH, premultiply, GLYPH_RECORD } from '../../../core/formats/index.ts';
import { openRaster, type Pixels } from '../images/pixels.ts';
import type { ImportJob } from '../importer.ts';
import { emitFont, NumberWriter } from './font-writer.ts';

export interface BitmapSettings {
  readonly filter: 'nearest' | 'linear';
  readonly preload?: boolean | null | undefined;
}

/** Lengths are in pixels. */
export interface BitmapGlyph {
  readonly code: number;
  readonly page: Pixels;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** From the pen, and from the top of the line. */
  readonly left: number;
  readonly top: number;
  readonly advance: number;
}

export interface BitmapFont {
  /** The `size` at which a pixel of the font is one unit. */
  readonly size: number;
  readonly lineHeight: number;
  /** From the top of the line. */
  readonly baseline: number;
  readonly glyphs: readonly BitmapGlyph[];
  readonly kerning?: readonly (readonly [first: number, second: number, amount: number])[];
}

const MOST_GLYPHS = 65_535;
const MOST_PIXELS = 2 ** 24;

export async function readPage(job: ImportJob, reference: string): Promise<Pixels> {
  const path = job.resolve(reference);
  return (await openRaster(path, job.read(path))).decode();
}

/** The glyphs' pixels go into the font's own file, so that a game needs no second one. */
export function emitBitmapFont(job: ImportJob<BitmapSettings>, font: BitmapFont): FontEntry {
  const { size, lineHeight, baseline, glyphs } = font;
  const refuse = (problem: string, remedy: string): never =>
    fail('font-invalid', `${job.path} ${problem}.`, remedy);
  if (glyphs.length === 0) refuse('has no characters', 'Export it with at least one.');
  if (
    glyphs.length > MOST_GLYPHS ||
    glyphs.reduce((sum, one) => sum + one.width * one.height, 0) > MOST_PIXELS
  )
    fail(
      'font-too-large',
      `${job.path} has over 65,535 glyphs, or 16 million pixels.`,
      'Keep fewer characters.',
    );
  for (const { code, page, x, y, width, height } of glyphs) {
    if (Math.min(x, y, width, height) < 0 || x + width > page.width || y + height > page.height)
      refuse(`puts character ${code} outside its image`, 'Export the font and its image together.');
    if (Math.max(width, height) > LARGEST_GLYPH - 2)
      refuse(`makes character ${code} over ${LARGEST_GLYPH - 2} pixels a side`, 'Export it smaller.');
  }
  // Glyph 0 stands for a character that is lacking.
  const all = [glyphs.find(({ code }) => code === 0x3f) ?? { ...glyphs[0]!, width: 0, height: 0 }, ...glyphs];
  const characters = new Map(glyphs.map(({ code }, i) => [code, i + 1]));
  const kerning = new Map<number, Map<number, number>>();
  for (const [first, second, amount] of font.kerning ?? []) {
    const [left, right] = [characters.get(first), characters.get(second)];
    if (left && right) kerning.set(left, (kerning.get(left) ?? new Map<number, number>()).set(right, amount));
  }
  const description = {
    family: posix.basename(job.path).split('.')[0]!,
    weight: 400,
    italic: false,
    unitsPerEm: size,
    ascent: baseline,
    descent: baseline - lineHeight,
    lineGap: 0,
    bitmap: job.settings.filter,
  };
  const records = all.map((glyph) => recordOf(glyph, baseline));
  return emitFont(job, description, {
    characters,
    advances: all.map(({ advance }) => advance),
    records,
    kerning,
  });
}

/** With a clear pixel all round, into which the edges fade. */
function recordOf({ page, x, y, width, height, left, top }: BitmapGlyph, baseline: number): Uint8Array {
  const pixels = new Uint8Array((width + 2) * (height + 2) * 4);
  for (let row = 0; row < height; row++) {
    const from = ((y + row) * page.width + x) * 4;
    pixels.set(premultiply(page.data.subarray(from, from + width * 4)), ((row + 1) * (width + 2) + 1) * 4);
  }
  if (pixels.every((byte) => byte === 0)) return new NumberWriter().add(GLYPH_RECORD.outline).finish();
  return new NumberWriter()
    .add(GLYPH_RECORD.picture, left - 1, top - baseline - 1, width + 2, height + 2)
    .bytes(pixels)
    .finish();
}
