import { MeshoptDecoder } from 'meshoptimizer/decoder';
import type { Field } from '../../field.ts';
import { remembered, type Source } from './source.ts';

export const MESHOPT_EXTENSIONS = ['KHR_meshopt_compression', 'EXT_meshopt_compression'];

const anyWords = (stride: number): boolean => stride > 0 && stride <= 256 && stride % 4 === 0;
const either = (one: number, other: number) => (stride: number) => stride === one || stride === other;
// The decoder trusts its caller for these.
const MODE_STRIDES = { ATTRIBUTES: anyWords, TRIANGLES: either(2, 4), INDICES: either(2, 4) };
const FILTER_STRIDES = {
  NONE: () => true,
  OCTAHEDRAL: either(4, 8),
  QUATERNION: either(8, 8),
  EXPONENTIAL: anyWords,
  COLOR: either(4, 8),
};

/** A file's buffer views. Each is read and decompressed once, when something first needs it. */
export class Views {
  readonly #source: Source;
  readonly #buffers = new Map<Field, Uint8Array>();
  readonly #views = new Map<Field, Uint8Array>();

  static async open(source: Source): Promise<Views> {
    await MeshoptDecoder.ready;
    return new Views(source);
  }

  private constructor(source: Source) {
    this.#source = source;
  }

  /** The bytes of the view that `reference` names. */
  bytes(reference: Field): Uint8Array {
    const view = reference.pick(this.#source.list('bufferViews'));
    return remembered(this.#views, view, () => {
      const compressed = MESHOPT_EXTENSIONS.map((name) => view.extension(name)).find(({ exists }) => exists);
      return compressed ? this.#decompress(compressed) : this.#range(view);
    });
  }

  #range(range: Field): Uint8Array {
    const buffer = range.get('buffer').pick(this.#source.list('buffers'));
    const bytes = remembered(this.#buffers, buffer, () => {
      const own = buffer.index === 0 && !buffer.get('uri').exists ? this.#source.binary : undefined;
      return own ?? this.#source.open(buffer.get('uri')).bytes;
    });
    const start = range.get('byteOffset').count(0);
    const end = start + range.get('byteLength').count();
    if (end > bytes.length)
      range.reject(`ends at byte ${end}, but its buffer is cut short at ${bytes.length}.`);
    return bytes.subarray(start, end);
  }

  #decompress(compressed: Field): Uint8Array {
    const [count, stride] = [compressed.get('count').count(), compressed.get('byteStride').count()];
    const [mode, filter] = [compressed.get('mode'), compressed.get('filter')];
    if (!mode.choice(MODE_STRIDES)(stride) || !filter.choice(FILTER_STRIDES, 'NONE')(stride))
      compressed.get('byteStride').reject("doesn't suit the mode and filter.");
    if (mode.text() === 'TRIANGLES' && count % 3 !== 0)
      compressed.get('count').reject('is not a multiple of 3.');
    const input = this.#range(compressed);
    this.#source.spend(count * stride, compressed);
    const output = new Uint8Array(count * stride);
    try {
      MeshoptDecoder.decodeGltfBuffer(output, count, stride, input, mode.text(), filter.text('NONE'));
    } catch {
      compressed.reject('the meshopt data is damaged.');
    }
    return output;
  }
}
