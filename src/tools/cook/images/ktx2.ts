import { inflateSync } from 'node:zlib';
import type { KTX2Container } from 'ktx-parse';
import type { ImageEntry } from '../../../core/assets/index.ts';
import { fail } from '../../../core/errors/index.ts';
import type { Json } from '../../../core/schema/index.ts';
import type { ImportJob } from '../importer.ts';
import { transcodeKtx2 } from './basis.ts';
import { gridFrames } from './grid.ts';
import type { ImageSettings } from './image.ts';
import { emitPicture } from './output.ts';
import { checkSize, clearPixels, decoding, MAX_SIDE, unreadable, type Pixels } from './pixels.ts';

const MAX_LEVEL_BYTES = MAX_SIDE * MAX_SIDE * 4;
const SCHEMES = ['none', 'basis-lz', 'zstd', 'zlib'];
const TRANSFER_SRGB = 2;
const PREMULTIPLIED = 1;
const CODECS: Record<number, string> = { 162: 'astc', 163: 'etc1s', 166: 'uastc' };
/** The order of the bytes in Vulkan's UNORM and SRGB formats of 8 bits a channel. */
const CHANNELS: Record<number, string> = {
  9: 'r',
  15: 'r',
  16: 'rg',
  22: 'rg',
  23: 'rgb',
  29: 'rgb',
  30: 'bgr',
  36: 'bgr',
  37: 'rgba',
  43: 'rgba',
  44: 'bgra',
  50: 'bgra',
};

interface Decoded {
  readonly pixels: Pixels;
  /** How many layers, faces and slices it has. */
  readonly images: number;
  /** Whether it is compressed, and a GPU that took it as it is would show the same. */
  readonly isUsable: boolean;
  readonly facts: { readonly [name: string]: Json };
}

/** Sprites draw a PNG of the largest level. A compressed source is kept beside it, if it looks the same. */
export async function cookKtx2(job: ImportJob<ImageSettings>): Promise<ImageEntry> {
  const { pixels, images, isUsable, facts } = await decodeKtx2(job.path, job.bytes);
  const frames = gridFrames(job.settings.grid, pixels, job);
  if (images > 1) job.warn(`Only the first of its ${images} layers, faces or slices is used.`);
  const entry = await emitPicture(job, { pixels, frames });
  job.report(facts);
  return !entry.ktx2 && isUsable ? { ...entry, ktx2: job.emit('.ktx2', job.bytes) } : entry;
}

/** The largest level of the first layer and face, upright and with straight alpha. `path` is for errors. */
export async function decodeKtx2(path: string, bytes: Uint8Array): Promise<Decoded> {
  const { read } = await import('ktx-parse');
  let texture: KTX2Container;
  try {
    // A copy, since the parser would take a truncated file's levels from whatever follows it in memory.
    texture = read(new Uint8Array(bytes));
  } catch (cause) {
    return unreadable(path, cause instanceof RangeError ? 'it is cut short or damaged' : 'it is not KTX2', {
      cause,
    });
  }
  const { vkFormat, layerCount, faceCount, levels, keyValue } = texture;
  const { colorModel, transferFunction, flags } = texture.dataFormatDescriptor[0]!;
  const size = { width: texture.pixelWidth, height: Math.max(texture.pixelHeight, 1) };
  const images = Math.max(layerCount, 1) * faceCount * Math.max(texture.pixelDepth, 1);
  const supercompression = SCHEMES[texture.supercompressionScheme];
  checkSize(path, size);
  if (size.width === 0 || images === 0 || 2 ** (levels.length - 1) > Math.max(size.width, size.height))
    unreadable(path, 'its size, faces and levels disagree');
  if (levels.some((level) => level.uncompressedByteLength > MAX_LEVEL_BYTES)) {
    const problem = `${path} has a level that unpacks to more than ${MAX_LEVEL_BYTES >> 20} MiB.`;
    fail('image-too-large', problem, 'Scale it down, or split it.');
  }
  const channels = CHANNELS[vkFormat];
  const format = channels ? `${channels}8` : CODECS[colorModel];
  if (!format || !supercompression) {
    const problem = `${path} is in a format that can't be drawn as a sprite (vkFormat ${vkFormat}).`;
    fail('image-unsupported', problem, 'Export it as ETC1S, UASTC or 8-bit RGBA.');
  }

  const pixels = clearPixels(size);
  if (channels) {
    const length = size.width * size.height * channels.length * images;
    spread(await decoding(path, bytes, () => unpack(texture, length)), channels, pixels);
  } else if (!(await decoding(path, bytes, () => transcodeKtx2(bytes, pixels))))
    unreadable(path, 'its blocks are damaged, or of a high dynamic range');
  const isUpsideDown = String(keyValue['KTXorientation'])[1] === 'u';
  if (isUpsideDown) turnOver(pixels);
  if (flags & PREMULTIPLIED) straighten(pixels);

  const srgb = transferFunction === TRANSFER_SRGB;
  return {
    pixels,
    images,
    isUsable: !channels && !isUpsideDown && !(flags & PREMULTIPLIED) && images === 1,
    facts: { format, supercompression, levels: levels.length, layers: layerCount, faces: faceCount, srgb },
  };
}

async function unpack(
  { levels, supercompressionScheme }: KTX2Container,
  length: number,
): Promise<Uint8Array> {
  const { levelData, uncompressedByteLength } = levels[0]!;
  const scheme = SCHEMES[supercompressionScheme];
  let data: Uint8Array = levelData;
  if (scheme !== 'none' && uncompressedByteLength !== length) throw new Error('a level has the wrong length');
  if (scheme === 'zlib') data = inflateSync(levelData, { maxOutputLength: length });
  if (scheme === 'zstd') {
    const { Decompress } = await import('fzstd');
    const out = new Uint8Array(length);
    let filled = 0;
    // As a stream, so that a level that runs over is stopped at its first block too many.
    new Decompress((block) => {
      out.set(block, filled);
      filled += block.length;
    }).push(levelData, true);
    data = out.subarray(0, filled);
  }
  if (data.length !== length) throw new Error('a level has the wrong length');
  return data;
}

/** One channel is taken as grey. */
function spread(source: Uint8Array, channels: string, { data }: Pixels): void {
  [...(channels === 'r' ? 'rrra' : 'rgba')].forEach((name, channel) => {
    const from = channels.indexOf(name);
    const absent = name === 'a' ? 255 : 0;
    for (let i = 0; i < data.length / 4; i++)
      data[i * 4 + channel] = from < 0 ? absent : source[i * channels.length + from]!;
  });
}

function turnOver({ data, width }: Pixels): void {
  const row = width * 4;
  for (let top = 0, bottom = data.length - row; top < bottom; top += row, bottom -= row) {
    const kept = data.slice(top, top + row);
    data.copyWithin(top, bottom, bottom + row);
    data.set(kept, bottom);
  }
}

function straighten({ data }: Pixels): void {
  for (let i = 0; i < data.length; i++) {
    const alpha = data[i | 3]!;
    if ((i & 3) < 3 && alpha > 0) data[i] = Math.min(255, Math.round((data[i]! * 255) / alpha));
  }
}
