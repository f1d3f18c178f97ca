import type { Importer } from '../importer.ts';
import { asepriteImporter } from './aseprite/importer.ts';
import { atlasImporter } from './atlas.ts';
import { imageImporter } from './image.ts';
import { ktx2Importer } from './ktx2.ts';
import { packedSheetImporter } from './packed-sheet.ts';
import { svgImporter } from './svg.ts';

export const IMAGE_IMPORTERS: readonly Importer[] = [
  imageImporter,
  svgImporter,
  ktx2Importer,
  asepriteImporter,
  atlasImporter,
  packedSheetImporter,
];
