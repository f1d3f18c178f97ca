import type { AssetHandle, ImageEntry, ImageFrame, SheetData } from '../../../core/assets/index.ts';
import { suggest } from '../../../core/errors/index.ts';
import type { ImportJob } from '../importer.ts';
import { encodeKtx2, MAX_KTX2_PIXELS, type Ktx2Codec } from './basis.ts';
import { encodePng, type Pixels, type Raster } from './pixels.ts';

/** What the sidecar of every kind of image may hold. */
export interface OutputSettings {
  readonly filter: 'nearest' | 'linear' | null;
  readonly mipmaps: boolean;
  readonly ktx2: Ktx2Codec | null;
  readonly normals: AssetHandle<'image'> | null;
  readonly glow: AssetHandle<'image'> | null;
}

export interface Picture {
  readonly pixels: Pixels;
  readonly frames: readonly ImageFrame[];
  readonly sheet?: SheetData | undefined;
  /** A cooked file to ship in place of a PNG of the pixels. */
  readonly file?: string | undefined;
}

/** Stores a picture, and says what `inspect` tells of every image. */
export async function emitPicture(
  job: ImportJob<OutputSettings>,
  { pixels, frames, sheet, file }: Picture,
): Promise<ImageEntry> {
  const { width, height } = pixels;
  const { filter, mipmaps, ktx2 } = job.settings;
  if (ktx2 && width * height > MAX_KTX2_PIXELS) {
    const problem = `the image has ${width * height} pixels, and the encoder takes ${MAX_KTX2_PIXELS}.`;
    job.rejectSetting(['ktx2'], problem, 'Scale the image down, or remove this setting.');
  }
  if (ktx2 && (width % 4 !== 0 || height % 4 !== 0))
    job.warn(`The image is ${width}×${height}, and GPUs take compressed textures only in multiples of 4.`);
  job.report({ frames: frames.length, width, height });
  if (sheet) {
    const { names, tags, slices } = sheet;
    job.report({ names: Object.keys(names), tags: Object.keys(tags), slices: Object.keys(slices) });
  }
  return {
    kind: 'image',
    file: file ?? job.emit('.png', await encodePng(pixels)),
    width,
    height,
    frames,
    ...surfaceMapsOf(job),
    ...(filter && { filter }),
    ...(!mipmaps && { mipmaps }),
    ...(ktx2 && { ktx2: job.emit('.ktx2', await encodeKtx2(pixels, ktx2, mipmaps)) }),
    ...(sheet && { data: job.emit('.json', JSON.stringify(sheet)) }),
  };
}

function surfaceMapsOf(job: ImportJob<OutputSettings>): Pick<ImageEntry, 'normals' | 'glow' | 'needs'> {
  const maps: { normals?: string; glow?: string } = {};
  for (const role of ['normals', 'glow'] as const) {
    const name = job.settings[role]?.name;
    if (name === undefined) continue;
    if (job.kindOf(name) !== 'image')
      job.rejectSetting([role], `there is no image "${name}".`, suggest(name, job.assetsOf('image')));
    maps[role] = name;
  }
  const needs = [...new Set(Object.values(maps))].sort();
  return needs.length > 0 ? { ...maps, needs } : {};
}

/** A plain JPEG or WebP is shipped as it is: as a PNG it would be several times larger. */
export function emitIfPlain(job: ImportJob, { metadata }: Raster, bytes: Uint8Array): string | undefined {
  const { format, space, hasProfile, exif, xmp, iptc, pages = 1 } = metadata;
  const isPlain = space === 'srgb' && pages === 1 && !hasProfile && !exif && !xmp && !iptc;
  return isPlain && format !== 'png' ? job.emit(`.${format}`, bytes) : undefined;
}
