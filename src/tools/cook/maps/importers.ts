import type { Importer } from '../importer.ts';

export const MAP_IMPORTERS: readonly Importer[] = [];
