import type { FontEntry } from '../../../core/assets/index.ts';
import { boolean, integer, optional, string, struct } from '../../../core/schema/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';
import type { ImportJob } from '../importer.ts';
import { emitBitmapFont, readPage, type BitmapGlyph, type BitmapSettings } from './font-bitmap.ts';

const LENGTH = { min: 1, max: 509 };
const GRID = struct({
  image: string(),
  /** Of a cell. */
  width: integer(8, LENGTH),
  height: integer(8, LENGTH),
  /** In the order of the cells. */
  characters: string(),
  /** From the top of a cell. By default it is the bottom. */
  baseline: optional(integer(0, { min: 0, max: LENGTH.max })),
  /** Each glyph is as wide as its pixels, and not as its cell. */
  proportional: boolean(),
  /** Between glyphs. By default it is 1 for a proportional font, and otherwise 0. */
  spacing: optional(integer(0, { min: -LENGTH.max, max: LENGTH.max })),
});

/** A sheet of equal cells, and the characters that they hold. */
export async function cookGridFont(job: ImportJob<BitmapSettings>): Promise<FontEntry> {
  const document: JsonDocument = new JsonDocument(job.path, job.bytes);
  const checked = document.check(GRID, [], document.value);
  document.finish();
  const { image, width, height, characters, baseline, proportional, spacing: given } = checked!;
  if (image === '')
    document.reject(['image'], 'value-invalid', 'a font needs an image.', 'Give its path from this file.');
  const page = await readPage(job, image);
  const columns = Math.floor(page.width / width);
  const cells = columns * Math.floor(page.height / height);
  const codes = Array.from(characters.normalize(), (one) => one.codePointAt(0)!);
  if (codes.length > cells) {
    const problem = `there are ${codes.length} characters, and the image has ${cells} cells.`;
    document.reject(['characters'], 'value-invalid', problem, 'Check "width" and "height".');
  }
  const spacing = given ?? Number(proportional);
  const blank = (proportional ? Math.ceil(width / 3) : width) + spacing;
  const glyphs = codes.map((code, i): BitmapGlyph => {
    const [x, y] = [(i % columns) * width, Math.floor(i / columns) * height];
    const inked = Array.from({ length: width }, (_, column) =>
      Array.from(
        { length: height },
        (_, row) => page.data[((y + row) * page.width + x + column) * 4 + 3],
      ).some(Boolean),
    );
    const [first, last] = [inked.indexOf(true), inked.lastIndexOf(true)];
    const cell = { code, page, x, y, width, height, left: 0, top: 0, advance: blank };
    return proportional && first >= 0 ? { ...cell, left: -first, advance: last + 1 - first + spacing } : cell;
  });
  if (glyphs[0] && !codes.includes(32)) glyphs.push({ ...glyphs[0], code: 32, width: 0, advance: blank });
  return emitBitmapFont(job, { size: height, lineHeight: height, baseline: baseline ?? height, glyphs });
}
