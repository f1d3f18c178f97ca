import type { Metadata } from 'sharp';
import { fail, messageOf } from '../../../core/errors/index.ts';
import { integer, oneOf, optional, struct } from '../../../core/schema/index.ts';
import { gridFrames, type Grid } from './grid.ts';
import type { Importer, ImportJob } from '../importer.ts';

/** In pixels: the largest texture that every WebGPU device must allow. */
const MAX_SIDE = 8192;

interface ImageSettings {
  readonly grid: Grid | null;
  readonly filter: 'nearest' | 'linear' | null;
}

const pixels = integer(0, { min: 0, max: MAX_SIDE });

/** Cooked images are upright 8-bit sRGB with straight alpha and no metadata, so browsers agree on them. */
export const imageImporter: Importer<ImageSettings> = {
  kind: 'image',
  extensions: ['.png', '.jpg', '.jpeg', '.webp'],
  version: 1,
  settings: struct({
    grid: optional(struct({ width: pixels, height: pixels, margin: pixels, spacing: pixels })),
    filter: optional(oneOf(['nearest', 'linear'])),
  }),

  async cook(job) {
    const { default: sharp } = await import('sharp');
    const metadata = await decoding(job, () => sharp(job.bytes, { limitInputPixels: false }).metadata());
    if (!['png', 'jpeg', 'webp'].includes(metadata.format)) {
      const problem = `${job.path} is really a ${metadata.format.toUpperCase()} file.`;
      fail('image-invalid', problem, 'Export it as PNG, JPEG or WebP.');
    }
    const { width, height } = metadata.autoOrient;
    if (width > MAX_SIDE || height > MAX_SIDE) {
      const problem = `${job.path} is ${width}×${height}, and a side may have ${MAX_SIDE} pixels.`;
      fail('image-too-large', problem, 'Scale it down, or split it.');
    }
    const { grid, filter } = job.settings;
    const frames = grid ? gridFrames(grid, { width, height }, job) : [{ x: 0, y: 0, width, height }];

    const image = sharp(job.bytes, { autoOrient: true, failOn: 'error' }).toColourspace('srgb');
    const kept = needsNoCooking(metadata);
    // A file that is kept is still decoded, since only that finds damage.
    const cooked = await decoding(job, () => (kept ? image.raw() : image.png()).toBuffer());
    const file = kept ? job.emit(`.${metadata.format}`, job.bytes) : job.emit('.png', cooked);
    return { kind: 'image', file, width, height, frames, ...(filter && { filter }) };
  },
};

/** A plain JPEG or WebP is shipped as it is: as a PNG it would be several times larger. */
function needsNoCooking({ format, space, hasProfile, exif, xmp, iptc, pages = 1 }: Metadata): boolean {
  return format !== 'png' && space === 'srgb' && pages === 1 && !hasProfile && !exif && !xmp && !iptc;
}

async function decoding<Result>({ path, bytes }: ImportJob, decode: () => Promise<Result>): Promise<Result> {
  try {
    return await decode();
  } catch (cause) {
    const reason =
      bytes.length === 0
        ? 'it is empty'
        : messageOf(cause)
            .split('\n')[0]!
            .replace(/[.: ]+$/, '');
    const remedy = 'Export it again, or fetch it if it is kept in Git LFS.';
    return fail('image-invalid', `${path} can't be read as an image (${reason}).`, remedy, { cause });
  }
}
