import type { Device, Texture, TextureDimension } from '../gpu/index.ts';
import { SHADOW_FORMAT } from './shadow-map.ts';

/** How many frames a texture may stay larger than it need be, so that a turning camera doesn't remake it. */
const PATIENCE = 120;

/** A depth texture that grows at once and shrinks late. */
export class ShadowTexture {
  texture: Texture | undefined;
  readonly #device: Device;
  readonly #label: string;
  readonly #dimension: TextureDimension;
  #oversized = 0;

  constructor(device: Device, label: string, dimension: TextureDimension) {
    this.#device = device;
    this.#label = label;
    this.#dimension = dimension;
  }

  get bytes(): number {
    const { texture } = this;
    return texture ? texture.width * texture.height * texture.layers * 4 : 0;
  }

  /** Call it once a frame. No layers need no texture. Returns true if the contents are gone. */
  fit(width: number, height: number, layers: number): boolean {
    const spare = this.bytes - width * height * layers * 4;
    this.#oversized = spare > 0 ? this.#oversized + 1 : 0;
    if (spare >= 0 && this.#oversized <= PATIENCE) return false;
    this.release();
    if (layers === 0) return true;
    const kind = { label: this.#label, dimension: this.#dimension, format: SHADOW_FORMAT };
    this.texture = this.#device.createTexture({ ...kind, width, height, layers });
    return true;
  }

  release(): void {
    this.texture?.destroy();
    this.texture = undefined;
    this.#oversized = 0;
  }
}
