import { read as readKtx2 } from 'ktx-parse';
import { messageOf, TickwrightError } from '../../../../core/errors/index.ts';
import type { ModelImage } from '../../../../core/formats/index.ts';
import type { Field } from './field.ts';
import type { Source } from './source.ts';
import type { Views } from './views.ts';

/** In order of preference, and all before a texture's fallback. */
export const IMAGE_EXTENSIONS = ['KHR_texture_basisu', 'EXT_texture_webp', 'EXT_texture_avif'];

/** In pixels: the largest texture that every WebGPU device must allow. */
const MAX_SIDE = 8192;
const KTX2_MARK = Buffer.from('\xabKTX 20\xbb', 'latin1');

export function imageOf(source: Source, texture: Field): Field | undefined {
  return [...IMAGE_EXTENSIONS.map((name) => texture.extension(name)), texture]
    .map((holder) => holder.get('source'))
    .find(({ exists }) => exists)
    ?.pick(source.list('images'));
}

/** A file that is an asset too is shared with it, unless cooking it as a picture would change what glTF means. */
export async function readImage(source: Source, views: Views, image: Field): Promise<ModelImage> {
  const uri = image.get('uri');
  const { bytes, path } = uri.exists
    ? source.open(uri)
    : { bytes: views.bytes(image.get('bufferView')), path: undefined };
  const asset = path === undefined ? undefined : source.job.assetAt(path);
  const checkSize = (width: number, height: number): void => {
    if (width <= MAX_SIDE && height <= MAX_SIDE) return;
    image.reject(
      `it is ${width}×${height}, and a side may have ${MAX_SIDE} pixels.`,
      'Scale it down.',
      'image-too-large',
    );
  };
  const embedded = (
    format: 'png' | 'jpeg' | 'webp' | 'ktx2',
    width: number,
    height: number,
    file: Uint8Array,
  ): ModelImage => {
    source.spend(file.length, image);
    return { format, width, height, bytes: new Uint8Array(file) };
  };

  try {
    if (KTX2_MARK.equals(bytes.subarray(0, KTX2_MARK.length))) {
      if (asset !== undefined) return { asset };
      const { pixelWidth, pixelHeight } = readKtx2(new Uint8Array(bytes));
      checkSize(pixelWidth, pixelHeight);
      return embedded('ktx2', pixelWidth, pixelHeight, bytes);
    }
    const { default: sharp } = await import('sharp');
    const {
      format,
      width,
      height,
      hasProfile,
      orientation = 1,
      space,
    } = await sharp(bytes, { limitInputPixels: false }).metadata();
    checkSize(width, height);
    // glTF ignores colour profiles and orientation, which browsers and the image importer apply.
    const plain =
      (format === 'png' || format === 'jpeg' || format === 'webp') &&
      !hasProfile &&
      orientation === 1 &&
      space !== 'cmyk';
    if (plain && asset !== undefined) return { asset };
    const pixels = sharp(bytes, { ignoreIcc: true, failOn: 'error' }).toColourspace('srgb');
    if (!plain) return embedded('png', width, height, await pixels.png().toBuffer());
    // Only decoding it finds damage.
    await pixels.raw().toBuffer();
    return embedded(format, width, height, bytes);
  } catch (thrown) {
    if (thrown instanceof TickwrightError) throw thrown;
    const reason = messageOf(thrown)
      .split('\n')[0]!
      .replace(/[.: ]+$/, '');
    return image.reject(
      `${path ?? 'it'} can't be read as an image (${reason}).`,
      'Export it again.',
      'image-invalid',
    );
  }
}
