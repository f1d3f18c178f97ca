import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fontImporter, gridFontImporter } from '../../../src/tools/cook/media/font-importers.ts';
import { REPOSITORY } from '../../support/projects.ts';
import { CLEAR, painted, pngOf } from '../../tools/cook/images/kit.ts';
import { runImporter } from '../../tools/cook/media/job.ts';

const FILES = {
  inter: 'inter/files/inter-latin-400-normal.woff2',
  interBold: 'inter/files/inter-latin-700-normal.woff2',
  interThin: 'inter/files/inter-latin-100-normal.woff2',
  interItalic: 'inter/files/inter-latin-400-italic.woff2',
  cyrillic: 'inter/files/inter-cyrillic-400-normal.woff2',
  arabic: 'noto-sans-arabic/files/noto-sans-arabic-arabic-400-normal.woff2',
  hebrew: 'noto-sans-hebrew/files/noto-sans-hebrew-hebrew-400-normal.woff2',
  devanagari: 'noto-sans-devanagari/files/noto-sans-devanagari-devanagari-400-normal.woff2',
  japanese: 'noto-sans-jp/files/noto-sans-jp-119-400-normal.woff2',
  wholeJapanese: 'noto-sans-jp/files/noto-sans-jp-japanese-400-normal.woff',
  emoji: 'noto-color-emoji/files/noto-color-emoji-9-400-normal.woff',
};
const cooked = new Map();

export const bytesOf = (name) => readFileSync(join(REPOSITORY, 'node_modules/@fontsource', FILES[name]));

/** Cooks one of the test fonts, to `{ entry, shipped }`. */
export function cookedFont(name, settings) {
  if (settings) return runImporter(fontImporter, bytesOf(name), { settings });
  if (!cooked.has(name)) cooked.set(name, runImporter(fontImporter, bytesOf(name)));
  return cooked.get(name);
}

export async function cookedFonts(...names) {
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await cookedFont(name)])));
}

/** Runs a bitmap font's importer on a text, with images beside it by name. */
export function cookBitmap(importer, text, images, settings = {}) {
  const beside = (job) => importer.cook({ ...job, resolve: (name) => name, read: (name) => images[name] });
  return runImporter({ ...importer, cook: beside }, Buffer.from(text), { settings });
}

/** H, I, L and O in cells of 4 by 5. */
const SHEET = [
  '#..#.#..#....##.',
  '#..#.#..#...#..#',
  '####.#..#...#..#',
  '#..#.#..#...#..#',
  '#..#.#..###..##.',
];
export const sheetPng = () =>
  pngOf(painted(16, 5, (x, y) => (SHEET[y][x] === '#' ? [255, 255, 255, 255] : CLEAR)));

export async function gridFont(fields) {
  const grid = { image: 'sheet.png', width: 4, height: 5, characters: 'HILO', proportional: true, ...fields };
  return cookBitmap(gridFontImporter, JSON.stringify(grid), { 'sheet.png': await sheetPng() });
}
