// Particles draw on hashes and not on a stream, so that each is the same whichever others were made before it.

/** A 32-bit hash of two 32-bit numbers. */
export function stir(seed: number, value: number): number {
  let hash = Math.imul(seed ^ Math.imul(value, 0x9e3779b1), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 13), 0x27d4eb2f);
  return hash ^ (hash >>> 16);
}

/** The seed's `index`th number, in [0, 1). */
export function chance(seed: number, index: number): number {
  return (stir(seed, index) >>> 8) / 0x1000000;
}

export function hashOfText(text: string): number {
  let hash = 1;
  for (let i = 0; i < text.length; i++) hash = stir(hash, text.charCodeAt(i));
  return hash;
}
