import type { ModelAttributeName, ModelGeometry } from '../formats/index.ts';
import { MOST_IN_LEAF, TRIANGLE_WORDS, VERTEX_WORDS } from './layout.ts';
import { buildTree, refitted } from './tree.ts';
import { integersOf } from './words.ts';

/** One geometry's part of a scene's arrays, with indices that start from 0. */
export interface MeshTree {
  readonly nodes: Float32Array;
  readonly triangles: Float32Array;
  readonly order: Uint32Array;
  readonly vertices: Float32Array;
}

/** About a float's last bit, so that a ray along a box's side or through its corner is still inside it. */
const PADDING = 2e-7;

const trees = /* @__PURE__ */ new WeakMap<ModelGeometry, MeshTree>();

/** It is built once, and lasts as long as the geometry. Lines and points have no triangles. */
export function meshTreeOf(geometry: ModelGeometry): MeshTree {
  let tree = trees.get(geometry);
  if (!tree) trees.set(geometry, (tree = buildMeshTree(geometry)));
  return tree;
}

/** A geometry with its vertices moved. Its tree is that of `rest` with new boxes, which is far quicker to make. */
export function poseOf(rest: ModelGeometry, vertices: Uint8Array): ModelGeometry {
  const posed = { ...rest, vertices };
  const { nodes, order } = meshTreeOf(rest);
  const triangles = trianglesOf(posed, order);
  trees.set(posed, {
    nodes: refitted(nodes, boxesOf(triangles)),
    triangles,
    order,
    vertices: verticesOf(posed),
  });
  return posed;
}

function buildMeshTree(geometry: ModelGeometry): MeshTree {
  const count = geometry.topology === 'triangle-list' ? Math.floor(geometry.indexCount / 3) : 0;
  const given = trianglesOf(
    geometry,
    new Uint32Array(count).map((_, triangle) => triangle),
  );
  const { nodes, order } = buildTree(boxesOf(given), MOST_IN_LEAF);
  return { nodes, triangles: trianglesOf(geometry, order), order, vertices: verticesOf(geometry) };
}

function trianglesOf({ vertices, stride, indices }: ModelGeometry, order: Uint32Array): Float32Array {
  // A vertex starts with its position.
  const floats = new Float32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  const triangles = new Float32Array(order.length * TRIANGLE_WORDS);
  const corners = integersOf(triangles);
  for (let place = 0, to = 0; place < order.length; place++) {
    for (let corner = order[place]! * 3, end = corner + 3; corner < end; corner++, to += 4) {
      const vertex = indices[corner]!;
      const from = vertex * (stride >> 2);
      triangles[to] = floats[from]!;
      triangles[to + 1] = floats[from + 1]!;
      triangles[to + 2] = floats[from + 2]!;
      corners[to + 3] = vertex;
    }
  }
  return triangles;
}

function boxesOf(triangles: Float32Array): Float32Array {
  const boxes = new Float32Array((triangles.length / TRIANGLE_WORDS) * 6);
  for (let from = 0, to = 0; to < boxes.length; from += TRIANGLE_WORDS, to += 6) {
    for (let axis = 0, at = from; axis < 3; axis++, at++) {
      const least = Math.min(triangles[at]!, triangles[at + 4]!, triangles[at + 8]!);
      const most = Math.max(triangles[at]!, triangles[at + 4]!, triangles[at + 8]!);
      const padding = PADDING * Math.max(-least, most) + 1e-30;
      boxes[to + axis] = least - padding;
      boxes[to + 3 + axis] = most + padding;
    }
  }
  return boxes;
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
