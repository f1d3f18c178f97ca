import { AS_DOUBLE, AS_FLOAT, AS_WORDS, TWO_TO_32 } from './float-bits.ts';

/** Packs values into bits, lowest first. It grows as needed, and can be used again after `reset`. */
export class BitWriter {
  /** How many bits have been written. */
  length = 0;
  /** The size that a packet should keep to, in bytes. Nothing enforces it: writers ask for `room`. */
  limit: number;
  /** Replaced as it grows. What lies past `length` is undefined. */
  words: Int32Array = new Int32Array(16);

  constructor(limit: number = Infinity) {
    this.limit = limit;
  }

  get byteLength(): number {
    return (this.length + 7) >>> 3;
  }

  /** The bits left below the limit; negative once it has been passed. */
  get room(): number {
    return this.limit * 8 - this.length;
  }

  reset(limit: number = this.limit): this {
    this.length = 0;
    this.limit = limit;
    return this;
  }

  /** Takes back all that was written since `length` had this value. */
  rewind(length: number): void {
    this.length = length;
  }

  /** The low `count` bits of a value, from none to 32. */
  bits(value: number, count: number): void {
    const at = this.length;
    const index = at >>> 5;
    if (index + 1 >= this.words.length) this.#grow(index + 2);
    const { words } = this;
    const shift = at & 31;
    words[index] = (words[index]! & ~(-1 << shift)) | (value << shift);
    // In two steps, since a shift by 32 is one by none.
    words[index + 1] = (value >>> 1) >>> (31 - shift);
    this.length = at + count;
  }

  bool(value: boolean): void {
    this.bits(value ? 1 : 0, 1);
  }

  /**
   * A whole number from 0 to 2^53 − 2^order − 1, as an exponential Golomb code. With the default order, 0 takes one bit,
   * 1 and 2 take three, and each doubling two more. A higher order suits numbers near 2^order.
   */
  uint(value: number, order = 0): void {
    const biased = value + (1 << order);
    if (biased >= 0x8000) return this.#long(biased, order);
    const width = 31 - Math.clz32(biased);
    const zeros = width - order;
    this.bits(((biased << 1) | 1) << zeros, zeros + 1 + width);
  }

  /** A whole number of either sign, below 2^51 in size. */
  int(value: number, order = 0): void {
    this.uint(value > 0 ? 2 * value - 1 : -2 * value, order);
  }

  float32(value: number): void {
    AS_FLOAT[0] = value;
    this.bits(AS_WORDS[0]!, 32);
  }

  float64(value: number): void {
    AS_DOUBLE[0] = value;
    this.bits(AS_WORDS[0]!, 32);
    this.bits(AS_WORDS[1]!, 32);
  }

  /** Any number exactly, −0 and NaN included: in a few bits if it is a small integer, and else in 34 or 66. */
  number(value: number): void {
    const isWhole = Object.is((value << 16) >> 16, value);
    this.bool(isWhole);
    if (isWhole) return this.int(value);
    const isShort = Object.is(Math.fround(value), value);
    this.bool(isShort);
    if (isShort) this.float32(value);
    else this.float64(value);
  }

  /** Its UTF-16 units, so that even a lone surrogate survives: 7 bits each for ASCII, and otherwise 16. */
  string(text: string): void {
    let all = 0;
    for (let i = 0; i < text.length; i++) all |= text.charCodeAt(i);
    this.uint(text.length, 2);
    if (text.length > 0) this.bool(all > 0x7f);
    for (let i = 0; i < text.length; i++) this.bits(text.charCodeAt(i), all > 0x7f ? 16 : 7);
  }

  /** With no length before them. */
  bytes(bytes: Uint8Array): void {
    for (let i = 0; i < bytes.length; i++) this.bits(bytes[i]!, 8);
  }

  /** Copies the bits from `start` to `end` of another writer's `words`. It reads a word past the last. */
  append(source: Int32Array, start: number, end: number): void {
    if (end - start <= 32) return this.bits(wordAt(source, start), end - start);
    // The first fill the word in hand, so that the rest can be stored whole.
    const first = 32 - (this.length & 31);
    this.bits(wordAt(source, start), first);
    start += first;
    let index = this.length >>> 5;
    this.length += end - start;
    if ((this.length >>> 5) + 1 >= this.words.length) this.#grow((this.length >>> 5) + 2);
    for (const { words } = this; start < end; start += 32) words[index++] = wordAt(source, start);
  }

  /** What has been written, padded with zeros to a whole byte. It is a view, good until the next write. */
  finish(): Uint8Array {
    this.bits(0, 0);
    return new Uint8Array(this.words.buffer, 0, this.byteLength);
  }

  #long(biased: number, order: number): void {
    const high = Math.floor(biased / TWO_TO_32);
    const width = high > 0 ? 63 - Math.clz32(high) : 31 - Math.clz32(biased);
    let zeros = width - order;
    for (; zeros > 31; zeros -= 31) this.bits(0, 31);
    this.bits(1 << zeros, zeros + 1);
    this.bits(biased | 0, Math.min(width, 32));
    if (width > 32) this.bits(high, width - 32);
  }

  #grow(words: number): void {
    const larger = new Int32Array(Math.max(words, this.words.length * 2));
    larger.set(this.words);
    this.words = larger;
  }
}

/** The 32 bits from any bit on. */
function wordAt(words: Int32Array, bit: number): number {
  return (words[bit >>> 5]! >>> bit) | ((words[(bit >>> 5) + 1]! << 1) << ~bit);
}
