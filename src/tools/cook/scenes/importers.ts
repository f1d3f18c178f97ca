import type { Importer } from '../importer.ts';

export const SCENE_IMPORTERS: readonly Importer[] = [];
