import type { Device, Texture } from '../gpu/index.ts';
import { grown } from './arrays.ts';

/** In texels. `texel` in table.wesl agrees. */
export const TABLE_WIDTH = 1024;

/**
 * Records of four 32-bit words that shaders read by index. They lie in a texture, since WebGL2 has no
 * storage buffers, and since drawing quads from one is far quicker than instancing on a software GPU.
 */
export class Table {
  ints: Int32Array = new Int32Array(TABLE_WIDTH * 4);
  /** The same memory as `ints`. */
  floats: Float32Array = new Float32Array(this.ints.buffer);
  /** Texels in use. */
  count = 0;
  texture: Texture | undefined;
  readonly #label: string;
  #firstChanged = Infinity;
  #changedEnd = 0;

  constructor(label: string) {
    this.#label = label;
  }

  /** Makes room for that many texels after `count`. It may replace the arrays. */
  reserve(texels: number): void {
    if ((this.count + texels) * 4 <= this.ints.length) return;
    this.ints = grown(this.ints, Math.ceil((this.count + texels) / TABLE_WIDTH) * TABLE_WIDTH * 4);
    this.floats = new Float32Array(this.ints.buffer);
  }

  touch(first: number, end: number): void {
    if (first < this.#firstChanged) this.#firstChanged = first;
    if (end > this.#changedEnd) this.#changedEnd = end;
  }

  /** Sends the rows that were touched, to a new `texture` if need be. Returns how many bytes went. A lone row may be cut to `width`. */
  upload(device: Device, width: number = TABLE_WIDTH): number {
    if (!this.texture || this.texture.height * TABLE_WIDTH < this.count) {
      this.release();
      const height = 2 ** Math.ceil(Math.log2(Math.max(1, this.count / TABLE_WIDTH)));
      this.texture = device.createTexture({
        label: this.#label,
        format: 'rgba32uint',
        width: TABLE_WIDTH,
        height,
      });
      this.touch(0, this.count);
    }
    const y = Math.floor(this.#firstChanged / TABLE_WIDTH);
    const height = Math.ceil(this.#changedEnd / TABLE_WIDTH) - y;
    this.#firstChanged = Infinity;
    this.#changedEnd = 0;
    if (height <= 0) return 0;
    const rows = new Uint32Array(this.ints.buffer, y * TABLE_WIDTH * 16, height * width * 4);
    device.writeTexture(this.texture, rows, { y, width, height });
    return rows.byteLength;
  }

  /** Keeps the records, so that the next upload can go to another device. */
  release(): void {
    this.texture?.destroy();
    this.texture = undefined;
  }
}
