import type { ModelAttributeName, ModelGeometry } from '../formats/index.ts';
import { MOST_IN_LEAF, TRIANGLE_WORDS, VERTEX_WORDS } from './layout.ts';
import { buildTree } from './tree.ts';
import { integersOf } from './words.ts';

/** One geometry's part of a scene's arrays, with indices that start from 0. */
export interface MeshTree {
  readonly nodes: Float32Array;
  readonly triangles: Float32Array;
  readonly order: Uint32Array;
  readonly vertices: Float32Array;
}

const trees = /* @__PURE__ */ new WeakMap<ModelGeometry, MeshTree>();

/** It is built once, and lasts as long as the geometry. Lines and points have no triangles. */
export function meshTreeOf(geometry: ModelGeometry): MeshTree {
  let tree = trees.get(geometry);
  if (!tree) trees.set(geometry, (tree = buildMeshTree(geometry)));
  return tree;
}

function buildMeshTree(geometry: ModelGeometry): MeshTree {
  const { vertices, indices, topology } = geometry;
  const count = topology === 'triangle-list' ? Math.floor(geometry.indexCount / 3) : 0;
  // A vertex starts with its position.
  const floats = new Float32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  const stride = geometry.stride / 4;
  const boxes = new Float32Array(count * 6);
  for (let triangle = 0; triangle < count; triangle++) {
    for (let axis = 0; axis < 3; axis++) {
      const a = floats[indices[triangle * 3]! * stride + axis]!;
      const b = floats[indices[triangle * 3 + 1]! * stride + axis]!;
      const c = floats[indices[triangle * 3 + 2]! * stride + axis]!;
      boxes[triangle * 6 + axis] = Math.min(a, b, c);
      boxes[triangle * 6 + 3 + axis] = Math.max(a, b, c);
    }
  }
  const { nodes, order } = buildTree(boxes, MOST_IN_LEAF);
  const triangles = new Float32Array(count * TRIANGLE_WORDS);
  const corners = integersOf(triangles);
  for (let row = 0; row < count * 3; row++) {
    const vertex = indices[order[(row / 3) | 0]! * 3 + (row % 3)]!;
    for (let axis = 0; axis < 3; axis++) triangles[row * 4 + axis] = floats[vertex * stride + axis]!;
    corners[row * 4 + 3] = vertex;
  }
  return { nodes, triangles, order, vertices: verticesOf(geometry) };
}

function verticesOf({ vertices, vertexCount, stride, attributes }: ModelGeometry): Float32Array {
  const from = new DataView(vertices.buffer, vertices.byteOffset, vertices.length);
  const out = new Float32Array(vertexCount * VERTEX_WORDS);
  const bytes = new Int8Array(out.buffer);
  const offsetOf = (wanted: ModelAttributeName): number =>
    attributes.find(({ name }) => name === wanted)?.offset ?? -1;
  const normal = offsetOf('normal');
  const tangent = offsetOf('tangent');
  const uv0 = offsetOf('uv0');
  const uv1 = offsetOf('uv1');
  const color = offsetOf('color');
  for (let at = 0, to = 0; to < out.length; at += stride, to += VERTEX_WORDS) {
    for (let part = 0; part < 4; part++) {
      const short = at + 2 * part;
      if (normal >= 0 && part < 3) out[to + part] = from.getInt16(short + normal, true) / 32767;
      if (tangent >= 0) bytes[4 * (to + 3) + part] = Math.round(from.getInt16(short + tangent, true) / 258);
      if (uv0 >= 0 && part < 2) out[to + 4 + part] = from.getFloat32(at + uv0 + 4 * part, true);
      if (uv1 >= 0 && part < 2) out[to + 6 + part] = from.getFloat32(at + uv1 + 4 * part, true);
      out[to + 8 + part] = color >= 0 ? from.getUint16(short + color, true) / 65535 : 1;
    }
  }
  return out;
}
