import { generateTangents } from 'mikktspace';
import type { Elements } from './accessors.ts';
import { weld } from './surface.ts';

/** MikkTSpace takes cubic time in the triangles that share a vertex: a second for 2,000, and its stack at 8,000. */
const MAX_SHARING = 128;

/** MikkTSpace's tangent for each corner, as the tools that bake normal maps compute it. */
export function cornerTangents(positions: Elements, normals: Elements, uvs: Elements): Elements {
  const { count } = positions;
  // The library traps if every triangle has collapsed.
  if (allCollapsed(positions.values)) return { values: new Float32Array(count * 4), width: 4, count };
  const values = generateTangents(positions.values, splitHubs(positions, normals, uvs), uvs.values);
  // glTF's v runs down the image, and MikkTSpace's runs up.
  for (let at = 3; at < values.length; at += 4) values[at] = -values[at]!;
  return { values, width: 4, count };
}

function allCollapsed(positions: Float32Array): boolean {
  const meet = (one: number, other: number): boolean =>
    [0, 1, 2].every((axis) => positions[one + axis] === positions[other + axis]);
  for (let at = 0; at < positions.length; at += 9)
    if (!meet(at, at + 3) && !meet(at, at + 6) && !meet(at + 3, at + 6)) return false;
  return true;
}

/** The normals, with the last bits changed at a vertex that too many corners share, so that it counts as several. */
function splitHubs(positions: Elements, normals: Elements, uvs: Elements): Float32Array {
  const { indices, firsts } = weld(new Uint32Array(positions.count), [positions, normals, uvs]);
  const seen = new Uint32Array(firsts.length);
  const split = normals.values.slice();
  const bits = new Uint32Array(split.buffer);
  indices.forEach((vertex, corner) => (bits[corner * 3]! += Math.floor(seen[vertex]!++ / MAX_SHARING)));
  return split;
}
