import { decodeModel, type CookedModel } from '../../core/formats/index.ts';

export interface LoadedModel {
  readonly cooked: CookedModel;
  /** The file, which the model's arrays are views onto. */
  readonly bytes: Uint8Array;
  /** With straight alpha, as `LoadedImage.pixels`. Nothing stands for an image that is an asset of its own. */
  readonly images: readonly (ImageBitmap | Uint8Array | undefined)[];
  /** Frees the decoded images. */
  close(): void;
}

/** Decodes a cooked model and its images, in a browser. `name` is for errors. */
export async function loadModel(bytes: Uint8Array, name: string): Promise<LoadedModel> {
  const cooked = decodeModel(bytes, name);
  const decoded = await Promise.allSettled(
    cooked.images.map(async (image) => {
      if ('asset' in image) return undefined;
      const file = new Blob([image.bytes as Uint8Array<ArrayBuffer>]);
      return createImageBitmap(file, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
    }),
  );
  const images = decoded.map((result) => (result.status === 'fulfilled' ? result.value : undefined));
  const close = (): void => images.forEach((image) => image?.close());
  const failure = decoded.find((result) => result.status === 'rejected');
  if (!failure) return { cooked, bytes, images, close };
  close();
  throw failure.reason;
}

/** For a back end that computes no pixel, and so needs no decoder. */
export function blankModel(bytes: Uint8Array, name: string): LoadedModel {
  const cooked = decodeModel(bytes, name);
  const images = cooked.images.map((image) =>
    'asset' in image ? undefined : new Uint8Array(image.width * image.height * 4),
  );
  return { cooked, bytes, images, close() {} };
}
