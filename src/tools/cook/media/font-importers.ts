import { boolean, oneOf, optional, string, struct } from '../../../core/schema/index.ts';
import type { Importer } from '../importer.ts';
import type { BitmapSettings } from './font-bitmap.ts';
import type { FontSettings } from './font.ts';

export const fontImporter: Importer<FontSettings> = {
  kind: 'font',
  extensions: ['.ttf', '.otf', '.woff', '.woff2'],
  version: 2,
  settings: struct({ characters: optional(string()), preload: optional(boolean()) }),
  cook: async (job) => (await import('./font.ts')).cookFont(job),
};

const BITMAP_SETTINGS = struct({ filter: oneOf(['nearest', 'linear']), preload: optional(boolean()) });

export const bmFontImporter: Importer<BitmapSettings> = {
  kind: 'font',
  extensions: ['.fnt'],
  version: 1,
  settings: BITMAP_SETTINGS,
  cook: async (job) => (await import('./font-bmfont.ts')).cookBmFont(job),
};

export const gridFontImporter: Importer<BitmapSettings> = {
  kind: 'font',
  extensions: ['.font.json'],
  version: 1,
  settings: BITMAP_SETTINGS,
  cook: async (job) => (await import('./font-grid.ts')).cookGridFont(job),
};

export const FONT_IMPORTERS: readonly Importer[] = [fontImporter, bmFontImporter, gridFontImporter];
