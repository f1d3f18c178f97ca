import { fail } from '../../../core/errors/index.ts';

/** A table of colours, whose entries span from `low` to `high` in each channel of its input. */
export interface CubeTable {
  /** Entries along an axis. */
  readonly size: number;
  readonly low: readonly number[];
  readonly high: readonly number[];
  /** Three for each entry. In a lattice red changes fastest, and blue slowest. */
  readonly values: Float32Array;
}

/** It has one or both. The curves apply first. */
export interface CubeFile {
  readonly curves: CubeTable | undefined;
  readonly lattice: CubeTable | undefined;
}

/** How many numbers follow each. The ranges are DaVinci Resolve's form of the domain. */
const KEYWORDS = new Map([
  ['LUT_1D_SIZE', 1],
  ['LUT_3D_SIZE', 1],
  ['DOMAIN_MIN', 3],
  ['DOMAIN_MAX', 3],
  ['LUT_1D_INPUT_RANGE', 2],
  ['LUT_3D_INPUT_RANGE', 2],
]);
const MOST_ENTRIES = { '1D': 65_536, '3D': 129 };
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const EXPORT_AGAIN = 'Export the LUT again.';

function refuse(place: string, problem: string, remedy: string): never {
  return fail('lut-invalid', `${place} ${problem}`, remedy);
}

/** Reads Adobe's and DaVinci Resolve's `.cube` formats. */
export function parseCube(path: string, text: string): CubeFile {
  const header = new Map<string, number[]>();
  const numbers: number[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const words = line.split('#', 1)[0]!.trim().split(/\s+/);
    const keyword = words[0]!.toUpperCase();
    if (keyword === '' || keyword === 'TITLE') continue;
    const place = `${path}:${index + 1}`;
    const count = KEYWORDS.get(keyword);
    if (count === undefined && /^[A-Z_]/.test(keyword)) {
      const remedy = `Remove the line, or use TITLE, ${[...KEYWORDS.keys()].join(', ')}.`;
      refuse(place, `has the unknown keyword ${quoted(words[0]!)}.`, remedy);
    }
    if (header.has(keyword)) refuse(place, `gives ${keyword} a second time.`, 'Remove one.');
    if (count) header.set(keyword, numbersOf(place, words.slice(1), count));
    else numbers.push(...numbersOf(place, words, 3));
  }

  let used = 0;
  function table(kind: '1D' | '3D'): CubeTable | undefined {
    const [size] = header.get(`LUT_${kind}_SIZE`) ?? [];
    if (size === undefined) return undefined;
    if (!Number.isInteger(size) || size < 2 || size > MOST_ENTRIES[kind])
      refuse(path, `has a LUT_${kind}_SIZE of ${size}.`, `Export it with 2 to ${MOST_ENTRIES[kind]} points.`);
    const range = header.get(`LUT_${kind}_INPUT_RANGE`);
    const [low, high] = ['DOMAIN_MIN', 'DOMAIN_MAX'].map((keyword, end) =>
      [0, 1, 2].map((channel) => range?.[end] ?? header.get(keyword)?.[channel] ?? end),
    ) as [number[], number[]];
    if (low.some((least, channel) => least >= high[channel]!))
      refuse(path, "has a domain whose end isn't above its start.", EXPORT_AGAIN);
    const values = numbers.slice(used, (used += 3 * (kind === '3D' ? size ** 3 : size)));
    return { size, low, high, values: Float32Array.from(values) };
  }
  const file = { curves: table('1D'), lattice: table('3D') };
  if (used === 0) refuse(path, 'has no LUT_3D_SIZE or LUT_1D_SIZE.', EXPORT_AGAIN);
  if (used !== numbers.length)
    refuse(path, `has ${numbers.length / 3} colours, and its size calls for ${used / 3}.`, EXPORT_AGAIN);
  return file;
}

function numbersOf(place: string, words: readonly string[], count: number): number[] {
  const wrong = words.find((word) => !DECIMAL.test(word) || !Number.isFinite(Math.fround(+word)));
  if (wrong !== undefined)
    refuse(
      place,
      `has ${quoted(wrong)} for a number.`,
      'Write numbers as in 0.25, with spaces between them.',
    );
  if (words.length !== count) refuse(place, `has ${words.length} numbers.`, `Give it ${count}.`);
  return words.map(Number);
}

function quoted(word: string): string {
  return JSON.stringify(word.slice(0, 40));
}
