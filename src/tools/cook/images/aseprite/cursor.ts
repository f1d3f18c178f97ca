import { unreadable } from '../pixels.ts';

const utf8 = new TextDecoder();

/** Reads the little-endian values of a file or one of its chunks, and never past its end. */
export class Cursor {
  readonly path: string;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #at = 0;

  constructor(path: string, bytes: Uint8Array) {
    this.path = path;
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get left(): number {
    return this.#bytes.length - this.#at;
  }

  /** Returns where it was. */
  skip(length: number): number {
    if (length < 0 || length > this.left) this.damaged('it is cut short');
    return (this.#at += length) - length;
  }

  byte(): number {
    return this.#view.getUint8(this.skip(1));
  }

  word(): number {
    return this.#view.getUint16(this.skip(2), true);
  }

  short(): number {
    return this.#view.getInt16(this.skip(2), true);
  }

  dword(): number {
    return this.#view.getUint32(this.skip(4), true);
  }

  long(): number {
    return this.#view.getInt32(this.skip(4), true);
  }

  float(): number {
    return this.#view.getFloat32(this.skip(4), true);
  }

  double(): number {
    return this.#view.getFloat64(this.skip(8), true);
  }

  bytes(length: number): Uint8Array {
    return this.#bytes.subarray(this.skip(length), this.#at);
  }

  hex(length: number): string {
    return Buffer.from(this.bytes(length)).toString('hex');
  }

  string(): string {
    return utf8.decode(this.bytes(this.word()));
  }

  point(): { x: number; y: number } {
    return { x: this.long(), y: this.long() };
  }

  size(): { width: number; height: number } {
    return { width: this.long(), height: this.long() };
  }

  part(length: number): Cursor {
    return new Cursor(this.path, this.bytes(length));
  }

  /** Reads item by item, so that a false count ends at the last byte. */
  repeat<Item>(count: number, read: () => Item): Item[] {
    const items: Item[] = [];
    while (items.length < count) items.push(read());
    return items;
  }

  damaged(reason: string, options?: ErrorOptions): never {
    return unreadable(this.path, reason, options);
  }
}
