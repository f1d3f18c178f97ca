import { assetById, type AssetHandle, type ImageEntry, type ImageFrame } from '../../core/assets/index.ts';
import type { Log } from '../../core/log/index.ts';
import type { CompiledShader } from '../gpu/index.ts';

export interface LoadedImage {
  readonly entry: Omit<ImageEntry, 'kind' | 'file'>;
  /**
   * sRGB with straight alpha: RGBA rows, top first, or a bitmap made with `premultiplyAlpha` and
   * `colorSpaceConversion` both `'none'`. It is kept, to be sent again after a lost device.
   */
  readonly pixels: ImageBitmap | Uint8Array;
}

export type LoadedAssets = Pick<ReadonlyMap<AssetHandle, LoadedImage | CompiledShader>, 'get'>;

/** An image that is in use. */
export interface Sheet {
  /** The lowest that was free at its first use. */
  readonly index: number;
  readonly image: LoadedImage;
  /** The texture's, which may be larger than the image. */
  readonly width: number;
  readonly height: number;
  readonly mipLevels: number;
  readonly nearest: boolean;
  readonly frames: readonly SheetFrame[];
}

export interface SheetFrame extends ImageFrame {
  /** The smallest mip level in which some texel holds nothing but this frame. */
  readonly lastLevel: number;
}

/** A sheet is padded to a multiple of its smallest level's texel, so more levels would waste memory. */
export const MOST_SHEET_LEVELS = 6;
const PLACEHOLDER_SIZE = 16;

/** Finds the image or shader behind an asset's id, and warns of what can't be drawn. */
export class Sheets {
  /** By index, with gaps where images were forgotten. */
  readonly all: (Sheet | undefined)[] = [];
  /** Those that have no texture yet. */
  readonly fresh: Set<Sheet> = new Set();
  /** Whether `shader` has found one. Only a game's shaders read the time. */
  anyShader = false;
  readonly #byId: (Sheet | null | undefined)[] = [];
  readonly #assets: LoadedAssets;
  readonly #log: Log;
  readonly #pixelArt: boolean;
  readonly #largest: number;
  #placeholder: Sheet | undefined;

  constructor(assets: LoadedAssets, log: Log, pixelArt: boolean, largest: number) {
    this.#assets = assets;
    this.#log = log;
    this.#pixelArt = pixelArt;
    this.#largest = largest;
  }

  /** The sheet if it has that frame, or else a placeholder, which has one. */
  find(id: number, frame: number): Sheet {
    let sheet = this.#byId[id];
    if (sheet === undefined) sheet = this.#byId[id] = this.#open(assetById(id)!);
    if (sheet?.frames[frame]) return sheet;
    if (sheet) {
      const last = sheet.frames.length - 1;
      this.#log.warnOnce(`The frames of "${assetById(id)!.name}" run from 0 to ${last}.`, { frame });
    }
    return (this.#placeholder ??= this.#add(placeholder()));
  }

  /** Has the next `find` look at the assets again. Gives the sheet, or null if a placeholder stood in. */
  forget(id: number): Sheet | null | undefined {
    const sheet = this.#byId[id];
    this.#byId[id] = undefined;
    if (sheet) {
      this.all[sheet.index] = undefined;
      this.fresh.delete(sheet);
    }
    return sheet;
  }

  shader(id: number): CompiledShader | undefined {
    const handle = assetById(id);
    const shader = handle ? this.#assets.get(handle) : undefined;
    if (shader && 'wgsl' in shader) {
      this.anyShader = true;
      return shader;
    }
    if (handle) this.#log.warnOnce(`The shader "${handle.name}" is not loaded.`);
    return undefined;
  }

  #open(handle: AssetHandle): Sheet | null {
    const image = this.#assets.get(handle);
    let problem = 'is not loaded';
    if (image && 'pixels' in image) {
      if (Math.max(image.entry.width, image.entry.height) <= this.#largest) return this.#add(image);
      problem = `is over this device's limit of ${this.#largest} pixels a side`;
    }
    this.#log.warnOnce(`The image "${handle.name}" ${problem}.`);
    return null;
  }

  #add(image: LoadedImage): Sheet {
    const { entry } = image;
    const whole = entry.frames.every(({ width, height }) => width === entry.width && height === entry.height);
    const most = entry.mipmaps === false ? 1 : whole ? Infinity : MOST_SHEET_LEVELS;
    const frames = entry.frames.map((frame) => {
      let { x, y, width, height, rotated, trim, pivot } = frame;
      if (rotated) trim ??= { x: 0, y: 0, width: height, height: width };
      // Every frame has every field, so that packing sprites sees one shape of object.
      return { x, y, width, height, rotated, trim, pivot, lastLevel: lastLevelOf(frame, most) };
    });
    const lastLevel = frames.reduce((last, frame) => Math.max(last, frame.lastLevel), 0);
    // Only an even size halves without mixing neighbouring frames.
    const cell = whole ? 1 : 1 << lastLevel;
    const gap = this.all.indexOf(undefined);
    const sheet = {
      index: gap < 0 ? this.all.length : gap,
      image,
      width: Math.ceil(entry.width / cell) * cell,
      height: Math.ceil(entry.height / cell) * cell,
      mipLevels: lastLevel + 1,
      nearest: entry.filter ? entry.filter === 'nearest' : this.#pixelArt,
      frames,
    };
    this.fresh.add((this.all[sheet.index] = sheet));
    return sheet;
  }
}

/** A frame's `lastLevel`, in a sheet of at most that many levels. */
export function lastLevelOf({ x, y, width, height }: ImageFrame, most: number): number {
  let level = 0;
  for (let cell = 2; level + 1 < most && holds(x, width, cell) && holds(y, height, cell); cell *= 2) level++;
  return level;
}

function holds(start: number, size: number, cell: number): boolean {
  return Math.ceil(start / cell) < Math.floor((start + size) / cell);
}

/** Magenta and black squares. */
export function placeholder(): LoadedImage {
  const size = { width: PLACEHOLDER_SIZE, height: PLACEHOLDER_SIZE };
  const texels = Uint32Array.from({ length: PLACEHOLDER_SIZE ** 2 }, (_, i) =>
    (i ^ (i / PLACEHOLDER_SIZE)) & 4 ? 0xff000000 : 0xffff00ff,
  );
  return {
    entry: { ...size, frames: [{ x: 0, y: 0, ...size }], filter: 'nearest' },
    pixels: new Uint8Array(texels.buffer),
  };
}
