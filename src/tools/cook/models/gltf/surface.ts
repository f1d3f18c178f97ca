import type { Elements } from './accessors.ts';

/** The elements at these indices, in their order. */
export function gather({ values, width }: Elements, indices: Uint32Array): Elements {
  const gathered = new Float32Array(indices.length * width);
  for (let at = 0; at < indices.length; at++)
    for (let part = 0; part < width; part++)
      gathered[at * width + part] = values[indices[at]! * width + part]!;
  return { values: gathered, width, count: indices.length };
}

/** Scales each element's x, y and z to unit length in place. One with no direction is given the axis `otherwise`. */
export function normalize(elements: Elements, otherwise: 0 | 2): Elements {
  const { values, width } = elements;
  for (let at = 0; at < values.length; at += width) {
    const [x, y, z] = [values[at]!, values[at + 1]!, values[at + 2]!];
    const length = Math.sqrt(x * x + y * y + z * z);
    // Adding 0 turns −0 into 0, so that equal directions have equal bits and weld.
    for (let axis = 0; axis < 3; axis++)
      values[at + axis] =
        length > 0 && length < Infinity ? values[at + axis]! / length + 0 : Number(axis === otherwise);
  }
  return elements;
}

/** Its triangle's normal for each corner, given each corner's position. */
export function flatNormals({ values: p, count }: Elements): Elements {
  const values = new Float32Array(p.length);
  for (let at = 0; at < p.length; at += 9) {
    const edge = (corner: number, axis: number): number =>
      p[at + corner * 3 + (axis % 3)]! - p[at + (axis % 3)]!;
    for (let axis = 0; axis < 3; axis++) {
      const cross = edge(1, axis + 1) * edge(2, axis + 2) - edge(1, axis + 2) * edge(2, axis + 1);
      values[at + axis] = values[at + 3 + axis] = values[at + 6 + axis] = cross;
    }
  }
  return normalize({ values, width: 3, count }, 2);
}

/**
 * Merges corners that have the same vertex and the same `generated` values, which also drops unused vertices.
 * It gives each corner's new vertex, and the first corner of each new vertex.
 */
export function weld(
  corners: Uint32Array,
  generated: readonly Elements[],
): { indices: Uint32Array; firsts: Uint32Array } {
  const keys = [
    { words: corners, width: 1 },
    ...generated.map(({ values, width }) => ({
      words: new Uint32Array(values.buffer, values.byteOffset, values.length),
      width,
    })),
  ];
  const hashOf = (corner: number): number => {
    let hash = 0;
    for (const { words, width } of keys) {
      for (let part = 0; part < width; part++) {
        hash = Math.imul(hash ^ words[corner * width + part]!, 0x9e3779b1);
        hash ^= hash >>> 15;
      }
    }
    return hash;
  };
  const same = (one: number, other: number): boolean => {
    for (const { words, width } of keys)
      for (let part = 0; part < width; part++)
        if (words[one * width + part] !== words[other * width + part]) return false;
    return true;
  };

  // Open addressing, at most half full. A Map with text keys can't hold a large mesh's corners.
  const table = new Int32Array(4 << (31 - Math.clz32(corners.length))).fill(-1);
  const mask = table.length - 1;
  const [indices, firsts] = [new Uint32Array(corners.length), new Uint32Array(corners.length)];
  let count = 0;
  for (let corner = 0; corner < corners.length; corner++) {
    let slot = hashOf(corner) & mask;
    while (table[slot] !== -1 && !same(firsts[table[slot]!]!, corner)) slot = (slot + 1) & mask;
    if (table[slot] === -1) {
      table[slot] = count;
      firsts[count++] = corner;
    }
    indices[corner] = table[slot]!;
  }
  return { indices, firsts: firsts.subarray(0, count) };
}
