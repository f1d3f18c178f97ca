import type { Device, Texture, TextureDescriptor } from '../gpu/index.ts';

/** Long enough for a pass that skips a frame or two, and short enough that a resize piles up little. */
const IDLE_FRAMES = 3;

interface Pooled {
  readonly texture: Texture;
  readonly key: string;
  isTaken: boolean;
  idleFrames: number;
}

/** Lends textures, always the first that fits, so that like frames get the same ones. */
export class TexturePool {
  readonly #device: Device;
  #pooled: Pooled[] = [];

  constructor(device: Device) {
    this.#device = device;
  }

  take(descriptor: TextureDescriptor): Texture {
    const { format, width, height, dimension, layers, mipLevels = 1, sampleCount = 1, storage } = descriptor;
    const key = [format, width, height, dimension, layers, mipLevels, sampleCount, storage].join();
    let pooled = this.#pooled.find((each) => !each.isTaken && each.key === key);
    if (!pooled) {
      pooled = { texture: this.#device.createTexture(descriptor), key, isTaken: true, idleFrames: 0 };
      this.#pooled.push(pooled);
    }
    pooled.isTaken = true;
    pooled.idleFrames = 0;
    return pooled.texture;
  }

  giveBack(texture: Texture): void {
    this.#pooled.find((each) => each.texture === texture)!.isTaken = false;
  }

  /** Counts a frame, and frees what has idled for longer than `patience`. */
  age(patience = IDLE_FRAMES): void {
    this.#pooled = this.#pooled.filter((each) => each.idleFrames++ <= patience || each.texture.destroy());
  }
}
