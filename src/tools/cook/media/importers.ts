import type { Importer } from '../importer.ts';
import { bankImporter } from './bank.ts';
import { fontImporter } from './font.ts';
import { soundImporter } from './sound.ts';

export const MEDIA_IMPORTERS: readonly Importer[] = [soundImporter, bankImporter, fontImporter];
