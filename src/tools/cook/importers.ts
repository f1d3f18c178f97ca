import { imageImporter } from './image.ts';
import type { Importer } from './importer.ts';
import { shaderImporter } from './shader.ts';

/** By extension, in lower case. */
export const IMPORTERS: ReadonlyMap<string, Importer> = new Map<string, Importer>([
  ['.png', imageImporter],
  ['.jpg', imageImporter],
  ['.jpeg', imageImporter],
  ['.webp', imageImporter],
  ['.wesl', shaderImporter],
]);
