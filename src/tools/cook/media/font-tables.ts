import * as harfbuzz from 'harfbuzzjs';
import { isPlain } from '../../../core/formats/index.ts';
import type { Kerning } from './font-writer.ts';

/** All that shaping reads. */
export const SHAPING_TABLES = [
  'GDEF',
  'GPOS',
  'GSUB',
  'OS/2',
  'cmap',
  'head',
  'hhea',
  'hmtx',
  'kern',
  'maxp',
];
/** Pairs are tried among this many characters, from the lowest. */
const MOST_KERNED = 1200;
const NO_SUBSTITUTIONS = ['liga', 'clig', 'calt', 'ccmp', 'rlig', 'rclt'].map(
  (tag) => new harfbuzz.Feature(tag, 0),
);

/** An OpenType file of those tables. Nothing that reads it looks at checksums. */
export function joinTables(tables: ReadonlyMap<string, Uint8Array>): Uint8Array {
  const header = Buffer.alloc(12 + tables.size * 16);
  const parts: Uint8Array[] = [header];
  let offset = header.length;
  header.writeUInt32BE(0x10000);
  header.writeUInt16BE(tables.size, 4);
  [...tables.keys()].sort().forEach((tag, i) => {
    const table = tables.get(tag)!;
    header.write(tag, 12 + i * 16, 'latin1');
    header.writeUInt32BE(offset, 20 + i * 16);
    header.writeUInt32BE(table.length, 24 + i * 16);
    parts.push(table, new Uint8Array(-table.length & 3));
    offset += table.length + (-table.length & 3);
  });
  return Buffer.concat(parts);
}

export function openTables(file: Uint8Array): harfbuzz.Font {
  return new harfbuzz.Font(new harfbuzz.Face(new harfbuzz.Blob(file)));
}

/** Asks the shaper about each pair of letters, figures and marks of punctuation, so that a game needn't. */
export function kerningOf(font: harfbuzz.Font, characters: ReadonlyMap<number, number>): Kerning {
  const codes = [...characters.keys()]
    .filter((code) => isPlain(code) && code < 0x20d0 && /[^\p{C}\p{M}]/u.test(String.fromCodePoint(code)))
    .sort((a, b) => rankOf(a) - rankOf(b) || a - b)
    .slice(0, MOST_KERNED);
  const kerning = new Map<number, Map<number, number>>();
  const buffer = new harfbuzz.Buffer();
  for (const code of codes) {
    const first = characters.get(code)!;
    const advance = font.glyphHAdvance(first);
    const character = String.fromCodePoint(code);
    const row = new Map<number, number>();
    buffer.reset();
    buffer.addCodePoints(codes.flatMap((second) => [code, second]));
    buffer.setDirection(harfbuzz.Direction.LTR);
    buffer.setScript(
      /\p{sc=Cyrl}/u.test(character) ? 'Cyrl' : /\p{sc=Grek}/u.test(character) ? 'Grek' : 'Latn',
    );
    harfbuzz.shape(font, buffer, NO_SUBSTITUTIONS);
    const places = buffer.getGlyphPositions();
    if (places.length !== codes.length * 2) continue;
    codes.forEach((second, i) => {
      const [left, right] = [places[i * 2]!, places[i * 2 + 1]!];
      const amount = left.xAdvance - left.xOffset + right.xOffset - advance;
      if (amount !== 0) row.set(characters.get(second)!, amount);
    });
    if (row.size > 0) kerning.set(first, row);
  }
  return kerning;
}

/** Everyday characters come before phonetic signs and rare accents. */
function rankOf(code: number): number {
  if (code < 0x180 || (code >= 0x370 && code < 0x460) || (code >= 0x2010 && code <= 0x203a)) return 0;
  return code < 0x250 || (code >= 0x1ea0 && code < 0x1f00) ? 1 : 2;
}
