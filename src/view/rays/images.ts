import { assetHandle, type AssetHandle, type ImageFrame } from '../../core/assets/index.ts';
import type { RayImage } from '../../core/rays/index.ts';
import { shrunk, type LoadedModel } from '../materials/index.ts';
import type { LoadedImage } from '../render/index.ts';

export interface RayAssets {
  /** A `LoadedModel`, a `LoadedImage` or the bytes of an environment, while it is loaded. */
  get(handle: AssetHandle): unknown;
}

type Decoded = LoadedImage['pixels'];

/** Loaded images as bytes, each made once, and no larger than a side. */
export class RayImages {
  readonly #assets: RayAssets;
  readonly #side: number;
  readonly #wholes = new WeakMap<Decoded, RayImage>();
  readonly #frames = new WeakMap<ImageFrame, RayImage>();

  constructor(assets: RayAssets, side: number) {
    this.#assets = assets;
    this.#side = side;
  }

  ofModel({ cooked, images }: LoadedModel, index: number): RayImage | undefined {
    const described = cooked.images[index]!;
    if (!('asset' in described)) return images[index] && this.#whole(images[index], described);
    const loaded = this.#assets.get(assetHandle('image', described.asset)) as LoadedImage | undefined;
    return loaded && this.#whole(loaded.pixels, loaded.entry);
  }

  /** Upright and untrimmed. */
  ofFrame({ entry, pixels }: LoadedImage, frame: ImageFrame | undefined): RayImage {
    if (!frame) return this.#whole(pixels, entry);
    if (!this.#frames.has(frame)) {
      const cut = cutOut(shrunk({ ...entry, pixels }, entry), entry.width, frame);
      this.#frames.set(frame, this.#whole(cut.pixels, cut));
    }
    return this.#frames.get(frame)!;
  }

  #whole(pixels: Decoded, { width, height }: Pick<RayImage, 'width' | 'height'>): RayImage {
    if (!this.#wholes.has(pixels)) {
      const scale = Math.min(this.#side / Math.max(width, height), 1);
      const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
      const isFit = scale === 1 && ArrayBuffer.isView(pixels);
      this.#wholes.set(pixels, { ...size, pixels: isFit ? pixels : shrunk({ width, height, pixels }, size) });
    }
    return this.#wholes.get(pixels)!;
  }
}

function cutOut(sheet: Uint8Array, sheetWidth: number, frame: ImageFrame): RayImage {
  const { x, y, rotated } = frame;
  const [across, down] = rotated ? [frame.height, frame.width] : [frame.width, frame.height];
  const { x: left, y: top, width, height } = frame.trim ?? { x: 0, y: 0, width: across, height: down };
  const from = new Uint32Array(sheet.buffer);
  const texels = new Uint32Array(width * height);
  for (let row = 0; row < down; row++) {
    for (let column = 0; column < across; column++) {
      const at = rotated
        ? (y + column) * sheetWidth + x + down - 1 - row
        : (y + row) * sheetWidth + x + column;
      texels[(top + row) * width + left + column] = from[at]!;
    }
  }
  return { width, height, pixels: new Uint8Array(texels.buffer) };
}
