import { deflateSync } from 'fflate';
import type { FontEntry } from '../../../core/assets/index.ts';
import { GLYPHS_PER_BLOCK, isComplex, isPlain } from '../../../core/formats/index.ts';
import type { ImportJob } from '../importer.ts';

/** In the font's units: for each glyph that comes first, what is added before each that follows. */
export type Kerning = ReadonlyMap<number, ReadonlyMap<number, number>>;

export interface FontParts {
  /** From code points to glyphs. */
  readonly characters: ReadonlyMap<number, number>;
  /** Both by glyph. */
  readonly advances: readonly number[];
  readonly records: readonly Uint8Array[];
  readonly kerning: Kerning;
  readonly tables?: Uint8Array | undefined;
}

export type Description = Omit<FontEntry, 'kind' | 'file' | 'coverage' | 'preload' | 'requires'>;

/** A larger font is fetched only when some text needs it, unless its settings say otherwise. */
const MOST_PRELOADED_BYTES = 256 * 1024;
/** The manifest carries the coverage, so a short gap doesn't end a stretch of it. Ideographs are scattered thinly. */
const gapAllowedAt = (code: number): number => (code < 0x2e80 ? 12 : 256);

/** The other end of `NumberReader`. */
export class NumberWriter {
  readonly #parts: Uint8Array[] = [];
  #bytes: number[] = [];

  add(...numbers: number[]): this {
    for (const number of numbers) {
      let folded = ((number << 1) ^ (number >> 31)) >>> 0;
      for (; folded > 127; folded >>>= 7) this.#bytes.push((folded & 127) | 128);
      this.#bytes.push(folded);
    }
    return this;
  }

  bytes(bytes: Uint8Array): this {
    this.add(bytes.length);
    this.#parts.push(Uint8Array.from(this.#bytes), bytes);
    this.#bytes = [];
    return this;
  }

  finish(): Uint8Array {
    return Buffer.concat([...this.#parts, Uint8Array.from(this.#bytes)]);
  }
}

/** Writes the file that core/formats/font.ts describes. */
export function emitFont(
  job: ImportJob<{ readonly preload?: boolean | null | undefined }>,
  description: Description,
  parts: FontParts,
): FontEntry {
  const { characters, records, tables } = parts;
  const codes = [...characters.keys()].sort((a, b) => a - b);
  const sections = [indexOf(codes, parts), tables ?? new Uint8Array(0)];
  for (let first = 0; first < records.length; first += GLYPHS_PER_BLOCK) {
    const block = new NumberWriter();
    for (const record of records.slice(first, first + GLYPHS_PER_BLOCK)) block.bytes(record);
    sections.push(block.finish());
  }
  const packed = sections.map((section) => deflateSync(section, { level: 9 }));
  const header = Buffer.alloc(4 + packed.length * 4);
  let end = header.length;
  header.writeUInt32BE(packed.length);
  packed.forEach(({ length }, i) => header.writeUInt32BE((end += length), 4 + i * 4));
  const unusual = codes.filter((code) => !isPlain(code));
  const isShaped = tables && (description.colored || unusual.filter(isComplex).length > unusual.length / 2);
  job.report({ ...description, glyphs: records.length, characters: codes.length });
  return {
    kind: 'font',
    file: job.emit('.font', Buffer.concat([header, ...packed])),
    ...description,
    coverage: coverageOf(codes),
    preload: job.settings.preload ?? end <= MOST_PRELOADED_BYTES,
    ...(unusual.length > codes.length / 2 && { requires: isShaped ? 'shaper' : 'tables' }),
  };
}

function indexOf(codes: readonly number[], { characters, advances, kerning, tables }: FontParts): Uint8Array {
  const index = new NumberWriter().add(Number(tables !== undefined), advances.length);
  for (const advance of advances) index.add(advance);
  index.add(codes.length);
  codes.forEach((code, i) => {
    const before = codes[i - 1];
    index.add(code - (before ?? 0), characters.get(code)! - (characters.get(before!) ?? 0));
  });

  // Glyphs that kern alike share a row, or a column. The first of each is for those that don't kern.
  const seconds = [...new Set([...kerning.values()].flatMap((row) => [...row.keys()]))].sort((a, b) => a - b);
  const rows = classesOf([...kerning.keys()], (first) =>
    seconds.map((id) => kerning.get(first)!.get(id) ?? 0),
  );
  const columns = classesOf(seconds, (id) => rows.members.map((first) => kerning.get(first)?.get(id) ?? 0));
  index.add(rows.members.length, columns.members.length);
  for (const first of rows.members)
    for (const id of columns.members) index.add(kerning.get(first)?.get(id) ?? 0);
  for (const id of new Set([...kerning.keys(), ...seconds]))
    index.add(id, rows.of.get(id) ?? 0, columns.of.get(id) ?? 0);
  return index.finish();
}

/** `members` has one glyph of each class. */
function classesOf(ids: readonly number[], valuesOf: (id: number) => number[]) {
  const members = [-1];
  const byValues = new Map<string, number>();
  const of = new Map<number, number>();
  for (const id of ids) {
    const key = valuesOf(id).join();
    if (!byValues.has(key)) byValues.set(key, members.push(id) - 1);
    of.set(id, byValues.get(key)!);
  }
  return { members, of };
}

function coverageOf(codes: readonly number[]): number[] {
  const coverage: number[] = [];
  for (const code of codes) {
    if (code - (coverage.at(-1) ?? -Infinity) > gapAllowedAt(code)) coverage.push(code, code);
    else coverage[coverage.length - 1] = code;
  }
  return coverage;
}
