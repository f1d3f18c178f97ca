import { integer, optional, struct } from '../../../core/schema/index.ts';
import type { Importer } from '../importer.ts';
import type { SoundSettings } from './sound.ts';

export const soundImporter: Importer<SoundSettings> = {
  kind: 'sound',
  extensions: ['.wav', '.ogg', '.mp3', '.flac', '.oga'],
  version: 1,
  settings: struct({
    loop: optional(struct({ start: integer(0, { min: 0 }), end: optional(integer(1, { min: 1 })) })),
  }),
  cook: async (job) => (await import('./sound.ts')).cookSound(job),
};

export const bankImporter: Importer = {
  kind: 'soundBank',
  extensions: ['.bank.json'],
  version: 1,
  settings: struct({}),
  cook: async (job) => (await import('./bank.ts')).cookBank(job),
};

export const fontImporter: Importer = {
  kind: 'font',
  extensions: ['.ttf', '.otf', '.woff', '.woff2'],
  version: 1,
  settings: struct({}),
  cook: async (job) => (await import('./font.ts')).cookFont(job),
};

export const MEDIA_IMPORTERS: readonly Importer[] = [soundImporter, bankImporter, fontImporter];
