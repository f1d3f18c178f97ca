import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fontImporter } from '../../../src/tools/cook/media/font-importers.ts';
import { REPOSITORY } from '../../support/projects.ts';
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
