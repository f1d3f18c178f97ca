import type { Device, Texture, TextureDescriptor } from '../gpu/index.ts';

/** Long enough for a pass that skips a frame or two, and short enough that a resize piles up little. */
const IDLE_FRAMES = 3;

interface Pooled {
  readonly texture: Texture;
  readonly descriptor: TextureDescriptor;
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
    let pooled = this.#pooled.find((each) => !each.isTaken && areAlike(each.descriptor, descriptor));
    if (!pooled) {
      pooled = { texture: this.#device.createTexture(descriptor), descriptor, isTaken: true, idleFrames: 0 };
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

function areAlike(a: TextureDescriptor, b: TextureDescriptor): boolean {
  return (
    a.format === b.format &&
    a.width === b.width &&
    a.height === b.height &&
    a.dimension === b.dimension &&
    a.layers === b.layers &&
    (a.mipLevels ?? 1) === (b.mipLevels ?? 1) &&
    (a.sampleCount ?? 1) === (b.sampleCount ?? 1) &&
    a.storage === b.storage
  );
}
