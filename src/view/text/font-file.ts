import { inflateSync } from 'fflate';

export function sectionOf(file: Uint8Array, index: number): Uint8Array {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const start = index === 0 ? 4 + view.getUint32(0) * 4 : view.getUint32(index * 4);
  return inflateSync(file.subarray(start, view.getUint32(index * 4 + 4)));
}

export class NumberReader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.#at >= this.#bytes.length;
  }

  next(): number {
    let folded = 0;
    for (let shift = 0, byte = 128; byte & 128; shift += 7)
      folded |= ((byte = this.#bytes[this.#at++]!) & 127) << shift;
    return (folded >>> 1) ^ -(folded & 1);
  }

  /** A length, and that many bytes. */
  bytes(): Uint8Array {
    const length = this.next();
    return this.#bytes.subarray(this.#at, (this.#at += length));
  }
}
