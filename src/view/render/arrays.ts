type Numbers = Float64Array | Float32Array | Int32Array | Uint8Array;

/** The array itself if it is long enough, and otherwise a copy with room to spare. */
export function grown<Array extends Numbers>(array: Array, length: number): Array {
  if (array.length >= length) return array;
  const larger = new (array.constructor as new (length: number) => Array)(Math.max(length, array.length * 2));
  larger.set(array);
  return larger;
}
