import type { Importer } from '../importer.ts';
import { imageImporter } from './image.ts';

export const IMAGE_IMPORTERS: readonly Importer[] = [imageImporter];
