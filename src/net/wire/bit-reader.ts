import { AS_DOUBLE, AS_FLOAT, AS_WORDS, TWO_TO_32 } from './float-bits.ts';
import { malformed } from './malformed.ts';

/** Reads what a `BitWriter` wrote. Reading past the end, or anything invalid, throws `Malformed`. */
export class BitReader {
  /** How many bits have been read. */
  position = 0;
  #bytes: Uint8Array;

  constructor(bytes: Uint8Array = new Uint8Array(0)) {
    this.#bytes = bytes;
  }

  /** In bits, with any padding. */
  get remaining(): number {
    return this.#bytes.length * 8 - this.position;
  }

  reset(bytes: Uint8Array): this {
    this.#bytes = bytes;
    this.position = 0;
    return this;
  }

  /** An unsigned number of `count` bits, from none to 32. */
  bits(count: number): number {
    if (count > this.remaining) malformed('It ends too soon.');
    const bytes = this.#bytes;
    let index = this.position >>> 3;
    let have = -(this.position & 7);
    let value = 0;
    for (; have < count; have += 8) value |= have < 0 ? bytes[index++]! >>> -have : bytes[index++]! << have;
    this.position += count;
    return (count === 32 ? value : value & ~(-1 << count)) >>> 0;
  }

  bool(): boolean {
    if (this.remaining < 1) malformed('It ends too soon.');
    const at = this.position++;
    return ((this.#bytes[at >>> 3]! >>> (at & 7)) & 1) === 1;
  }

  uint(order = 0): number {
    let width = order;
    while (!this.bool()) if (++width > 52) malformed('A number is too large.');
    const biased =
      width < 32
        ? this.bits(width) + ((1 << width) >>> 0)
        : this.bits(32) + (this.bits(width - 32) + (1 << (width - 32))) * TWO_TO_32;
    return biased - (1 << order);
  }

  /** A `uint` that must be less than `end`. */
  below(end: number, order = 0): number {
    const value = this.uint(order);
    return value < end ? value : malformed('A number is out of range.');
  }

  int(order = 0): number {
    const folded = this.uint(order);
    return folded % 2 === 1 ? (folded + 1) / 2 : 0 - folded / 2;
  }

  float32(): number {
    AS_WORDS[0] = this.bits(32);
    return AS_FLOAT[0]!;
  }

  float64(): number {
    AS_WORDS[0] = this.bits(32);
    AS_WORDS[1] = this.bits(32);
    return AS_DOUBLE[0]!;
  }

  number(): number {
    if (this.bool()) return this.int();
    return this.bool() ? this.float32() : this.float64();
  }

  string(maxLength: number = Infinity): string {
    const length = this.below(maxLength + 1, 2);
    const width = length > 0 && this.bool() ? 16 : 7;
    if (length * width > this.remaining) malformed('It ends too soon.');
    let text = '';
    for (let i = 0; i < length; i++) text += String.fromCharCode(this.bits(width));
    return text;
  }

  /** A copy of the next `length` bytes. */
  bytes(length: number): Uint8Array {
    if (length * 8 > this.remaining) malformed('It ends too soon.');
    const bytes = new Uint8Array(length);
    for (let i = 0; i < length; i++) bytes[i] = this.bits(8);
    return bytes;
  }
}
