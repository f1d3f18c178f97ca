import type { Font, Glyph, PathCommand } from 'fontkit';
import type { FontEntry } from '../../../core/assets/index.ts';
import { fail } from '../../../core/errors/index.ts';
import { isComplex, GLYPH_RECORD, OUTLINE_STEP, stepsPerUnit } from '../../../core/formats/index.ts';
import type { ImportJob } from '../importer.ts';
import { layerReader } from './font-colors.ts';
import { joinTables, kerningOf, openTables, SHAPING_TABLES } from './font-tables.ts';
import { emitFont, NumberWriter, type Description, type FontParts } from './font-writer.ts';
import { cutShort, reading, tagAt } from './reading.ts';

export interface FontSettings {
  /** All that is kept of the font. */
  readonly characters?: string | null | undefined;
  readonly preload?: boolean | null | undefined;
}

/** Unpacked. */
const MAX_FONT_BYTES = 2 ** 27;
/** Drawing a glyph takes time as the square of its steps. */
const MOST_STEPS = 4096;
/** A font with no more combining marks than this is taken to have no use for a shaper. */
const FEW_MARKS = 16;
const SIGNATURES = ['\0\x01\0\0', 'true', 'OTTO', 'wOFF', 'wOF2'];
/** Browsers refuse a font that lacks any of these. */
const REQUIRED_TABLES = ['cmap', 'head', 'hhea', 'hmtx', 'maxp', 'name', 'OS/2', 'post'];

interface Table {
  readonly offset: number;
  readonly length: number;
  readonly transformLength?: number;
}

/** What the library has beside its declared types. A table that it can't decode is undefined. */
type OpenFont = Font &
  Record<string, unknown> & {
    directory: { tables: Record<string, Table> };
    _getTableStream(tag: string): { readBuffer(length: number): Uint8Array };
    /** The outline, even of a glyph that has colours. It fills `_glyphs`. */
    _getBaseGlyph(id: number): unknown;
    _glyphs: Record<number, Glyph | undefined>;
  };

export async function cookFont(job: ImportJob<FontSettings>): Promise<FontEntry> {
  return reading(job, 'font', async (bytes) => {
    const signature = tagAt(bytes, 0);
    if (!SIGNATURES.includes(signature))
      throw new Error('it is not a single TrueType, OpenType, WOFF or WOFF2 font');
    const { create } = await import('fontkit');
    const font = create(bytes) as OpenFont;
    const { tables } = font.directory;
    checkSizes(job.path, bytes, Object.values(tables), signature.startsWith('w'));
    const lacking = REQUIRED_TABLES.find((name) => !font[name]);
    if (lacking) throw new Error(`its "${lacking}" table is missing or damaged`);
    if (!(font.unitsPerEm >= 16 && font.unitsPerEm <= 16384)) throw new Error('its em has no usable size');
    const isColored = 'COLR' in tables && 'CPAL' in tables;
    if (!isColored && ['SVG ', 'sbix', 'CBDT'].some((tag) => tag in tables))
      job.warn('Its colours are in SVG or bitmap tables, which are not read. Use a COLR build of the font.');
    if (!['glyf', 'CFF ', 'CFF2'].some((tag) => tag in tables)) throw new Error('it has no outlines');
    const description = { ...describe(font), ...(isColored && { colored: true }) };
    return emitFont(job, description, partsOf(job, font, isColored));
  });
}

function partsOf(job: ImportJob<FontSettings>, font: OpenFont, isColored: boolean): FontParts {
  const { tables } = font.directory;
  const fileOf = (tags: readonly string[]): Uint8Array =>
    joinTables(
      new Map(
        tags
          .filter((tag) => tag in tables)
          .map((tag) => [tag, font._getTableStream(tag).readBuffer(tables[tag]!.length)]),
      ),
    );
  const shaper = openTables(fileOf([...SHAPING_TABLES, 'COLR', 'CPAL']));
  const { characters: listed } = job.settings;
  const wanted = listed && new Set(Array.from(` ${listed}`, (one) => one.codePointAt(0)!));
  const codes = [...shaper.face.collectUnicodes()].filter((code) => !wanted || wanted.has(code));
  const characters = new Map(codes.map((code) => [code, shaper.nominalGlyph(code) ?? 0]));
  const marks = codes.filter((code) => /\p{M}/u.test(String.fromCodePoint(code)));
  const joinsEmoji = characters.has(0x200d) && codes.some((code) => code >= 0x1f000 && code < 0x20000);
  const isShaped = isColored || joinsEmoji || marks.length > FEW_MARKS || codes.some(isComplex);
  // Without a shaper, only a glyph that a character leads to can ever be shown.
  const reachable = new Set([0, ...characters.values()]);
  const layersOf = isColored ? layerReader(shaper) : undefined;
  const advances: number[] = [];
  const records = Array.from({ length: font.numGlyphs }, (_, id) => {
    const isKept = isShaped || reachable.has(id);
    const layers = layersOf?.(id) ?? [];
    const record = new NumberWriter().add(layers.length > 0 ? GLYPH_RECORD.layers : GLYPH_RECORD.outline);
    advances.push(isKept ? shaper.glyphHAdvance(id) : 0);
    if (layers.length > 0) record.bytes(Buffer.from(JSON.stringify(layers)));
    if (!isKept) return record.finish();
    font._getBaseGlyph(id);
    const commands = font._glyphs[id]?.path.commands ?? [];
    if (commands.length > MOST_STEPS)
      job.warn(`Glyph ${id} has over ${MOST_STEPS} curves, and is left blank.`);
    else writeOutline(record, commands, stepsPerUnit(font.unitsPerEm));
    return record.finish();
  });
  const kerning = kerningOf(shaper, characters);
  return { characters, advances, records, kerning, tables: isShaped ? fileOf(SHAPING_TABLES) : undefined };
}

function writeOutline(record: NumberWriter, commands: readonly PathCommand[], scale: number): void {
  const steps = {
    moveTo: OUTLINE_STEP.move,
    lineTo: OUTLINE_STEP.line,
    quadraticCurveTo: OUTLINE_STEP.quadratic,
    bezierCurveTo: OUTLINE_STEP.cubic,
  };
  const pen = [0, 0];
  commands.forEach(({ command, args }, index) => {
    if (command === 'closePath') return;
    const next = commands[index + 1];
    const flows =
      command === 'quadraticCurveTo' &&
      next?.command === command &&
      [0, 1].every((axis) => args[axis + 2] === (args[axis]! + next.args[axis]!) / 2);
    record.add(flows ? OUTLINE_STEP.flow : steps[command]);
    (flows ? args.slice(0, 2) : args).forEach((value, i) => {
      const before = pen[i % 2]!;
      record.add((pen[i % 2] = Math.round(value * scale)) - before);
    });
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

function describe(font: OpenFont): Description {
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
