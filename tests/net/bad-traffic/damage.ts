import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

export function noise(random, length) {
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length; at++) bytes[at] = random.uint32();
  return bytes;
}

/** A copy that is wrong in one of several ways, from the byte `from` on. Small faults get furthest into a reader. */
export function damaged(random, bytes, from = 0) {
  const copy = new Uint8Array(bytes);
  const place = () => random.integer(from, Math.max(from, copy.length - 1));
  switch (random.integer(0, 6)) {
    case 0:
      return copy.subarray(0, place());
    case 1:
      return Buffer.concat([copy.subarray(0, place()), noise(random, random.integer(1, 60))]);
    case 2: {
      const start = place();
      return copy.fill(random.pick([0, 255]), start, start + random.integer(1, 9));
    }
    default:
      for (let flips = random.pick([1, 1, 2, 8]); flips > 0; flips--)
        copy[place()] ^= 1 << random.integer(0, 7);
      return copy;
  }
}

/** In bytes, of all that is still reachable. */
export function memoryInUse() {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  // Buffers are freed behind a collection, and a second waits for that.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
