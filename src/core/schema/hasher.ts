const asFloat = /* @__PURE__ */ new Float64Array(1);
const asWords = /* @__PURE__ */ new Int32Array(/* @__PURE__ */ (() => asFloat.buffer)());
const NAN_HIGH_WORD = 0x7ff80000;

/**
 * A 64-bit running hash for telling states apart, equal on every JavaScript engine. It is no defence
 * against forgery. Two lanes take a double's two words, and each round feeds one into the other.
 */
export class Hasher {
  #low = 0x243f6a88;
  #high = 0x13198a2e;

  #mix(low: number, high: number): void {
    const a = Math.imul(this.#low ^ low, 0x2c1b3c6d);
    const b = Math.imul(this.#high ^ high, 0x297a2d39);
    this.#low = (((a << 13) | (a >>> 19)) + b) | 0;
    this.#high = ((b << 17) | (b >>> 15)) ^ this.#low ^ 0x5bd1e995;
  }

  /** Every NaN hashes alike, since engines and processors disagree on its bits. −0 differs from 0. */
  number(value: number): void {
    asFloat[0] = value;
    if (Number.isNaN(value)) this.#mix(0, NAN_HIGH_WORD);
    else this.#mix(asWords[0]!, asWords[1]!);
  }

  numbers(values: ArrayLike<number>, start: number, end: number): void {
    for (let i = start; i < end; i++) this.number(values[i]!);
  }

  string(text: string): void {
    this.#mix(text.length, 1);
    for (let i = 0; i < text.length; i++) this.#mix(text.charCodeAt(i), 0);
  }

  /** Sixteen hexadecimal digits. */
  finish(): string {
    for (let round = 0; round < 4; round++) this.#mix(round, 0);
    return hex(this.#high) + hex(this.#low);
  }
}

function hex(word: number): string {
  return (word >>> 0).toString(16).padStart(8, '0');
}
