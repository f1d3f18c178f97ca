import type { Metadata, Sharp } from 'sharp';
import { fail, messageOf } from '../../../core/errors/index.ts';

/** In pixels: the largest texture that every WebGPU device must allow. */
export const MAX_SIDE = 8192;
export const MAX_FRAMES = 65_536;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** RGBA rows, top first, in sRGB with straight alpha. */
export interface Pixels extends Size {
  readonly data: Uint8Array;
}

/** A PNG, JPEG or WebP whose header has been checked. Its size is the upright one. */
export interface Raster extends Size {
  readonly metadata: Metadata;
  decode(): Promise<Pixels>;
}

export function clearPixels({ width, height }: Size): Pixels {
  return { width, height, data: new Uint8Array(width * height * 4) };
}

/** One number for each pixel, with red in the lowest byte. It is the same memory. */
export function wordsOf({ data }: Pixels): Uint32Array {
  return new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
}

export function checkSize(path: string, { width, height }: Size): void {
  if (width <= MAX_SIDE && height <= MAX_SIDE) return;
  const problem = `${path} is ${width}×${height}, and a side may have ${MAX_SIDE} pixels.`;
  fail('image-too-large', problem, 'Scale it down, or split it.');
}

export async function openRaster(path: string, bytes: Uint8Array): Promise<Raster> {
  const { default: sharp } = await import('sharp');
  const metadata = await decoding(path, bytes, () => sharp(bytes, { limitInputPixels: false }).metadata());
  if (!['png', 'jpeg', 'webp'].includes(metadata.format)) {
    const problem = `${path} is really a ${metadata.format.toUpperCase()} file.`;
    fail('image-invalid', problem, 'Export it as PNG, JPEG or WebP.');
  }
  const { width, height } = metadata.autoOrient;
  checkSize(path, { width, height });
  const decode = (): Promise<Pixels> =>
    decoding(path, bytes, () => pixelsOf(sharp(bytes, { autoOrient: true, failOn: 'error' })));
  return { width, height, metadata, decode };
}

export async function pixelsOf(image: Sharp): Promise<Pixels> {
  const raw = image.toColourspace('srgb').ensureAlpha().raw();
  const { data, info } = await raw.toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

export async function encodePng({ width, height, data }: Pixels): Promise<Uint8Array> {
  const { default: sharp } = await import('sharp');
  const image = sharp(data, { raw: { width, height, channels: 4 } });
  let opaque = true;
  for (let alpha = 3; opaque && alpha < data.length; alpha += 4) opaque = data[alpha] === 255;
  return (opaque ? image.removeAlpha() : image).png().toBuffer();
}

/** Turns what a library throws into an error that names the file. */
export async function decoding<Result>(
  path: string,
  bytes: Uint8Array,
  decode: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await decode();
  } catch (cause) {
    const reason = bytes.length === 0 ? 'it is empty' : messageOf(cause).split('\n')[0]!;
    return unreadable(path, reason.replace(/[.: ]+$/, ''), { cause });
  }
}

export function unreadable(path: string, reason: string, options?: ErrorOptions): never {
  const remedy = 'Export it again, or fetch it if it is kept in Git LFS.';
  return fail('image-invalid', `${path} can't be read as an image (${reason}).`, remedy, options);
}
