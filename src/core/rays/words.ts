/** The same words, read as whole numbers. */
export function integersOf(words: Float32Array | Uint32Array): Int32Array {
  return new Int32Array(words.buffer, words.byteOffset, words.length);
}

/** Stirs every bit into every other (Wellons's lowbias32). */
export function stir(word: number): number {
  let bits = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return bits ^ (bits >>> 16);
}

/** In [0, 1). */
export function fractionOf(word: number): number {
  return (word >>> 0) / 0x100000000;
}

export function areSame<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
