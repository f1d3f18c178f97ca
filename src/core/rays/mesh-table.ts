import { NODE_WORDS, SOLID, TRIANGLE_WORDS, VERTEX_WORDS, type RayScene } from './layout.ts';
import type { MeshTree } from './mesh-tree.ts';
import { integersOf } from './words.ts';

/** Where a mesh lies in a scene's arrays. */
export interface MeshPlace {
  readonly root: number;
  readonly firstTriangle: number;
}

export interface MeshTable {
  readonly arrays: Pick<RayScene, 'nodes' | 'triangles' | 'order' | 'vertices'>;
  readonly places: ReadonlyMap<MeshTree, MeshPlace>;
}

/** Lays meshes end to end, and moves their indices to suit. */
export function meshTable(meshes: readonly MeshTree[]): MeshTable {
  const lengthOf = (name: keyof MeshTree): number => meshes.reduce((sum, mesh) => sum + mesh[name].length, 0);
  const nodes = new Float32Array(lengthOf('nodes'));
  const triangles = new Float32Array(lengthOf('triangles'));
  const vertices = new Float32Array(lengthOf('vertices'));
  const order = new Uint32Array(lengthOf('order'));
  const places = new Map<MeshTree, MeshPlace>();
  let root = 0;
  let firstTriangle = 0;
  let firstVertex = 0;
  for (const mesh of meshes) {
    places.set(mesh, { root, firstTriangle });
    const children = copyTo(nodes, root * NODE_WORDS, mesh.nodes);
    for (let node = 0; node < children.length; node += NODE_WORDS)
      for (let at = node + 3; at < node + 8; at += 4)
        children[at]! += children[at]! < 0 ? -8 * firstTriangle : root;
    const corners = copyTo(triangles, firstTriangle * TRIANGLE_WORDS, mesh.triangles);
    for (let at = 3; at < corners.length; at += 4) corners[at]! += firstVertex;
    copyTo(vertices, firstVertex * VERTEX_WORDS, mesh.vertices);
    order.set(mesh.order, firstTriangle);
    root += mesh.nodes.length / NODE_WORDS;
    firstTriangle += mesh.order.length;
    firstVertex += mesh.vertices.length / VERTEX_WORDS;
  }
  return { arrays: { nodes, triangles, order, vertices }, places };
}

/** What `buildOpacity` gave for a mesh of so many triangles. */
export interface CutOut {
  readonly words: Uint32Array;
  readonly triangles: number;
}

export interface OpacityTable {
  readonly opacity: Uint32Array;
  readonly starts: ReadonlyMap<CutOut, number>;
}

export function opacityTable(cutOuts: readonly CutOut[]): OpacityTable {
  const opacity = new Uint32Array(cutOuts.reduce((sum, { words }) => sum + words.length, 0));
  const starts = new Map<CutOut, number>();
  let start = 0;
  for (const cutOut of cutOuts) {
    starts.set(cutOut, start);
    opacity.set(cutOut.words, start);
    for (let at = start; at < start + cutOut.triangles; at++)
      if (opacity[at]! > SOLID) opacity[at]! += 8 * start;
    start += cutOut.words.length;
  }
  return { opacity, starts };
}

function copyTo(words: Float32Array, at: number, part: Float32Array): Int32Array {
  const place = integersOf(words.subarray(at, at + part.length));
  place.set(integersOf(part));
  return place;
}
