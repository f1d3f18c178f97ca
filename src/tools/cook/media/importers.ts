import { boolean, integer, optional, struct } from '../../../core/schema/index.ts';
import type { Importer } from '../importer.ts';
import type { SoundSettings } from './sound.ts';

export const soundImporter: Importer<SoundSettings> = {
  kind: 'sound',
  extensions: ['.wav', '.ogg', '.mp3', '.flac', '.oga'],
  version: 2,
  settings: struct({
    loop: optional(struct({ start: integer(0, { min: 0 }), end: optional(integer(1, { min: 1 })) })),
    stream: optional(boolean()),
  }),
  cook: async (job) => (await import('./sound.ts')).cookSound(job),
};

export const bankImporter: Importer = {
  kind: 'soundBank',
  extensions: ['.bank.json'],
  version: 2,
  settings: struct({}),
  cook: async (job) => (await import('./bank.ts')).cookBank(job),
};
