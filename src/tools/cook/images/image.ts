import { struct } from '../../../core/schema/index.ts';
import type { Importer } from '../importer.ts';
import { gridFrames, gridSetting, type Grid } from './grid.ts';
import { emitIfPlain, emitPicture, OUTPUT_SETTINGS, type OutputSettings } from './output.ts';
import { openRaster } from './pixels.ts';

export interface ImageSettings extends OutputSettings {
  readonly grid: Grid | null;
}

/** Cooked images are upright 8-bit sRGB with straight alpha and no metadata, so browsers agree on them. */
export const imageImporter: Importer<ImageSettings> = {
  kind: 'image',
  extensions: ['.png', '.jpg', '.jpeg', '.webp'],
  version: 2,
  settings: struct({ grid: gridSetting, ...OUTPUT_SETTINGS }),

  async cook(job) {
    const raster = await openRaster(job.path, job.bytes);
    const frames = gridFrames(job.settings.grid, raster, job);
    // A file that is kept is still decoded, since only that finds damage.
    const pixels = await raster.decode();
    return emitPicture(job, { pixels, frames, file: emitIfPlain(job, raster, job.bytes) });
  },
};
