import type { Font } from 'fontkit';
import type { BaseEntry, FontEntry } from '../../../core/assets/index.ts';
import { fail } from '../../../core/errors/index.ts';
import type { ImportJob } from '../importer.ts';
import { cutShort, reading, tagAt } from './reading.ts';

/** Unpacked. */
const MAX_FONT_BYTES = 2 ** 27;
const EXTENSIONS: Readonly<Record<string, string>> = {
  '\0\x01\0\0': '.ttf',
  true: '.ttf',
  OTTO: '.otf',
  wOFF: '.woff',
  wOF2: '.woff2',
};
/** Browsers refuse a font that lacks any of these. */
const REQUIRED_TABLES = ['cmap', 'head', 'hhea', 'hmtx', 'maxp', 'name', 'OS/2', 'post'];

interface Table {
  readonly offset: number;
  readonly length: number;
  readonly transformLength?: number;
}

/** What the library has beside its declared types. A table that it can't decode is undefined. */
type OpenFont = Font & Record<string, unknown> & { directory: { tables: Record<string, Table> } };

export async function cookFont(job: ImportJob): Promise<FontEntry> {
  return reading(job, 'font', async (bytes) => {
    const extension = EXTENSIONS[tagAt(bytes, 0)];
    if (!extension) throw new Error('it is not a single TrueType, OpenType, WOFF or WOFF2 font');
    const { create } = await import('fontkit');
    const font = create(bytes) as OpenFont;
    checkSizes(job.path, bytes, Object.values(font.directory.tables), extension.startsWith('.woff'));
    const lacking = REQUIRED_TABLES.find((name) => !font[name]);
    if (lacking) throw new Error(`its "${lacking}" table is missing or damaged`);
    if (!(font.unitsPerEm >= 16 && font.unitsPerEm <= 16384)) throw new Error('its em has no usable size');
    // Drawing a few glyphs reaches the character map and the outlines, which are decoded lazily.
    for (const glyph of [font.getGlyph(0), ...font.glyphsForString('Ag0')]) void glyph.path;
    const facts = describe(font);
    job.report({ ...facts, glyphs: font.numGlyphs });
    return { kind: 'font', file: job.emit(extension, bytes), ...facts };
  });
}

function checkSizes(path: string, bytes: Buffer, tables: readonly Table[], packed: boolean): void {
  const end = packed
    ? bytes.readUInt32BE(8)
    : Math.max(...tables.map(({ offset, length }) => offset + length));
  if (end > bytes.length) cutShort();
  if (
    tables.reduce((sum, { length, transformLength = 0 }) => sum + Math.max(length, transformLength), 0) >
    MAX_FONT_BYTES
  )
    fail(
      'font-too-large',
      `${path} unpacks to more than 128 MiB.`,
      'Keep only the characters that the game uses.',
    );
}

function describe(font: OpenFont): Omit<FontEntry, keyof BaseEntry | 'kind'> {
  const { unitsPerEm, capHeight, xHeight } = font;
  const os2 = font['OS/2'];
  const { ascent, descent, lineGap } = os2.fsSelection.useTypoMetrics
    ? { ascent: os2.typoAscender, descent: os2.typoDescender, lineGap: os2.typoLineGap }
    : font;
  return {
    // The plain family name has the weight in it wherever a family has more than four styles.
    family: font.getName('preferredFamily', 'en') ?? font.familyName ?? '',
    weight: Math.min(os2.usWeightClass || 400, 1000),
    italic: os2.fsSelection.italic || font.italicAngle !== 0,
    unitsPerEm,
    ascent,
    descent,
    lineGap,
    ...(capHeight > 0 && { capHeight }),
    ...(xHeight > 0 && { xHeight }),
  };
}
