import { asset } from '../../../core/assets/index.ts';
import {
  boolean,
  integer,
  number,
  oneOf,
  optional,
  struct,
  type Schema,
} from '../../../core/schema/index.ts';
import type { Importer } from '../importer.ts';
import type { Grid } from './grid.ts';
import type { ImageSettings } from './image.ts';
import type { OutputSettings } from './output.ts';
import type { PackedSheetSettings } from './packed-sheet.ts';
import { MAX_SIDE } from './pixels.ts';
import type { SvgSettings } from './svg.ts';

const OUTPUT_SETTINGS: { [Name in keyof OutputSettings]: Schema<OutputSettings[Name], unknown> } = {
  filter: optional(oneOf(['nearest', 'linear'])),
  mipmaps: boolean(true),
  ktx2: optional(oneOf(['etc1s', 'uastc'])),
  normals: asset('image'),
  glow: asset('image'),
};

const pixels = integer(0, { min: 0, max: MAX_SIDE });

const gridSetting: Schema<Grid | null, unknown> = optional(
  struct({ width: pixels, height: pixels, margin: pixels, spacing: pixels }),
);

const side = optional(integer(1, { min: 1, max: MAX_SIDE }));

export const imageImporter: Importer<ImageSettings> = {
  kind: 'image',
  extensions: ['.png', '.jpg', '.jpeg', '.webp'],
  version: 2,
  settings: struct({ grid: gridSetting, ...OUTPUT_SETTINGS }),
  cook: async (job) => (await import('./image.ts')).cookImage(job),
};

const svgImporter: Importer<SvgSettings> = {
  kind: 'image',
  extensions: ['.svg'],
  version: 1,
  settings: struct({
    width: side,
    height: side,
    scale: optional(number(1, { min: 0.001, max: MAX_SIDE })),
    grid: gridSetting,
    ...OUTPUT_SETTINGS,
  }),
  cook: async (job) => (await import('./svg.ts')).cookSvg(job),
};

export const ktx2Importer: Importer<ImageSettings> = {
  kind: 'image',
  extensions: ['.ktx2'],
  version: 1,
  settings: imageImporter.settings,
  cook: async (job) => (await import('./ktx2.ts')).cookKtx2(job),
};

const asepriteImporter: Importer<ImageSettings> = {
  kind: 'image',
  extensions: ['.ase', '.aseprite'],
  version: 1,
  settings: imageImporter.settings,
  cook: async (job) => (await import('./aseprite/importer.ts')).cookAseprite(job),
};

const atlasImporter: Importer<OutputSettings> = {
  kind: 'image',
  extensions: ['.atlas.json'],
  version: 1,
  settings: struct(OUTPUT_SETTINGS),
  cook: async (job) => (await import('./atlas.ts')).cookAtlas(job),
};

export const packedSheetImporter: Importer<PackedSheetSettings> = {
  kind: 'image',
  extensions: ['.json'],
  claims: (text) =>
    [/"frames"\s*:\s*[[{]/, /"frame"\s*:\s*\{/, /"image"\s*:\s*"/].every((key) => key.test(text)),
  version: 1,
  settings: struct({ pivots: boolean(true), ...OUTPUT_SETTINGS }),
  cook: async (job) => (await import('./packed-sheet.ts')).cookPackedSheet(job),
};

const cubeImporter: Importer = {
  kind: 'image',
  extensions: ['.cube'],
  version: 1,
  settings: struct({}),
  cook: async (job) => (await import('./cube.ts')).cookCube(job),
};

export const IMAGE_IMPORTERS: readonly Importer[] = [
  imageImporter,
  svgImporter,
  ktx2Importer,
  asepriteImporter,
  atlasImporter,
  packedSheetImporter,
  cubeImporter,
];
