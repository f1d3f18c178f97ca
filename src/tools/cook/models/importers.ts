import type { Importer } from '../importer.ts';

export const MODEL_IMPORTERS: readonly Importer[] = [];
