import type { ImageEntry } from '../../../core/assets/index.ts';
import type { ImportJob } from '../importer.ts';
import { gridFrames, type Grid } from './grid.ts';
import { emitIfPlain, emitPicture, type OutputSettings } from './output.ts';
import { openRaster } from './pixels.ts';

export interface ImageSettings extends OutputSettings {
  readonly grid: Grid | null;
}

/** Cooked images are upright 8-bit sRGB with straight alpha and no metadata, so browsers agree on them. */
export async function cookImage(job: ImportJob<ImageSettings>): Promise<ImageEntry> {
  const raster = await openRaster(job.path, job.bytes);
  const frames = gridFrames(job.settings.grid, raster, job);
  // A file that is kept is still decoded, since only that finds damage.
  const pixels = await raster.decode();
  return emitPicture(job, { pixels, frames, file: emitIfPlain(job, raster, job.bytes) });
}
