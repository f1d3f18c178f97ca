import { fractionOf, stir } from './words.ts';

/**
 * Pairs of numbers in [0, 1). Over one stream's samples the nth pairs cover the square evenly, and differ from
 * all other pairs: Sobol's first two dimensions, shuffled and scrambled as in Burley (2020).
 */
export class Sampler {
  first = 0.5;
  second = 0.5;
  #key = 0;
  #sample = 0;

  start(stream: number, sample: number): void {
    this.#key = stir(stream + 0x2545f491);
    this.#sample = reversed(sample);
  }

  /** Moves on to the next pair. */
  next(): void {
    const key = (this.#key = stir(this.#key + 0x9e3779b9));
    const index = reversed(scrambled(this.#sample, key));
    // The second dimension's matrix is Pascal's triangle, modulo 2.
    let bits = index ^ ((index >>> 1) & 0x55555555);
    bits ^= (bits >>> 2) & 0x33333333;
    bits ^= (bits >>> 4) & 0x0f0f0f0f;
    bits ^= (bits >>> 8) & 0x00ff00ff;
    bits ^= bits >>> 16;
    this.first = fractionOf(reversed(scrambled(index, Math.imul(key, 0x2c1b3c6d) >>> 1)));
    this.second = fractionOf(reversed(scrambled(bits, Math.imul(key, 0x297a2d39) >>> 2)));
  }

  /** A word that is never 0, and is unrelated to the pairs. */
  luck(): number {
    return stir((this.#key = stir(this.#key + 1)) ^ this.#sample) | 1;
  }
}

/** Each bit is flipped by a hash of those below it (Laine and Karras). */
function scrambled(word: number, key: number): number {
  let bits = (word + key) | 0;
  bits ^= Math.imul(bits, 0x6c50b47c);
  bits ^= Math.imul(bits, 0xb82f1e52);
  bits ^= Math.imul(bits, 0xc7afe638);
  return bits ^ Math.imul(bits, 0x8d22f6e6);
}

function reversed(word: number): number {
  let bits = ((word >>> 1) & 0x55555555) | ((word & 0x55555555) << 1);
  bits = ((bits >>> 2) & 0x33333333) | ((bits & 0x33333333) << 2);
  bits = ((bits >>> 4) & 0x0f0f0f0f) | ((bits & 0x0f0f0f0f) << 4);
  bits = ((bits >>> 8) & 0x00ff00ff) | ((bits & 0x00ff00ff) << 8);
  return (bits >>> 16) | (bits << 16);
}
