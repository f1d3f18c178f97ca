import type { NumberArray } from '../resources.ts';

/** As many frames as a browser lets the GPU fall behind. */
const MOST_BUFFERS = 3;

/**
 * Mapped buffers for a texture that is written again and again. In Chromium, 800 kB take 0.12 ms of the
 * main thread this way, and 0.29 ms through the queue.
 */
export class Staging {
  readonly #gpu: GPUDevice;
  readonly #size: number;
  readonly #buffers: GPUBuffer[] = [];

  constructor(gpu: GPUDevice, size: number) {
    this.#gpu = gpu;
    this.#size = size;
  }

  /** A buffer that holds the data, to be given to `reclaim` once submitted; none while all are in use. */
  fill(data: NumberArray): GPUBuffer | undefined {
    if (data.byteLength > this.#size) return undefined;
    let buffer = this.#buffers.find(({ mapState }) => mapState === 'mapped');
    if (!buffer && this.#buffers.length < MOST_BUFFERS) {
      const usage = GPUBufferUsage.MAP_WRITE | GPUBufferUsage.COPY_SRC;
      this.#buffers.push(
        (buffer = this.#gpu.createBuffer({ size: this.#size, usage, mappedAtCreation: true })),
      );
    }
    if (!buffer) return undefined;
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    new Uint8Array(buffer.getMappedRange(0, bytes.length)).set(bytes);
    buffer.unmap();
    return buffer;
  }

  destroy(): void {
    for (const buffer of this.#buffers) buffer.destroy();
  }
}

export function reclaim(buffer: GPUBuffer): void {
  // It rejects only if the buffer is destroyed or the device lost first.
  buffer.mapAsync(GPUMapMode.WRITE).catch(() => {});
}
