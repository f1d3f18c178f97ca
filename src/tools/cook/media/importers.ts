import type { Importer } from '../importer.ts';

export const MEDIA_IMPORTERS: readonly Importer[] = [];
