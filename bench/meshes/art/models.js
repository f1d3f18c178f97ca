import { Document, NodeIO } from '@gltf-transform/core';
import sharp from 'sharp';
import { MATERIALS, parentOf, PARTS } from '../../games/unique/rules/workload.ts';
import { accessorsOf, gridIndices, range } from '../../support/gltf.js';

const TURN = 2 * Math.PI;
const TYPES = { POSITION: 'VEC3', NORMAL: 'VEC3', TANGENT: 'VEC4', TEXCOORD_0: 'VEC2' };

/** Makers for one glTF file. `vertex` and `texel` take u and v from 0 to 1. */
function workshop() {
  const document = new Document();
  const { accessor, floats } = accessorsOf(document);
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  return {
    scene,
    material: () => document.createMaterial().setMetallicFactor(0),
    node(name, material, rows, columns, vertex) {
      const vertices = range(rows, (row) =>
        range(columns, (column) => vertex(column / (columns - 1), row / (rows - 1))),
      ).flat();
      const indices = accessor('SCALAR', Uint16Array, gridIndices(rows, columns));
      const primitive = document.createPrimitive().setMaterial(material).setIndices(indices);
      for (const key of Object.keys(vertices[0]))
        primitive.setAttribute(
          key,
          floats(
            TYPES[key],
            vertices.map((one) => one[key]),
          ),
        );
      return document.createNode(name).setMesh(document.createMesh().addPrimitive(primitive));
    },
    async texture(size, texel) {
      const values = range(size * size, (at) =>
        texel((at % size) / size, Math.floor(at / size) / size),
      ).flat();
      const pixels = Uint8ClampedArray.from(values, (value) => 255 * value);
      const png = await sharp(pixels, { raw: { width: size, height: size, channels: 3 } })
        .png()
        .toBuffer();
      return document.createTexture().setMimeType('image/png').setImage(png);
    },
    finish: () => new NodeIO().writeBinary(document),
  };
}

/** The direction of a globe's point, with v running down from the north pole. */
function outwards(u, v) {
  const ring = Math.sin(v * Math.PI);
  return [ring * Math.sin(u * TURN), Math.cos(v * Math.PI), ring * Math.cos(u * TURN)];
}

const hue = (angle) => [0, 2, 4].map((phase) => 0.6 + 0.35 * Math.cos(angle + phase));

/** Below everything, so that the pictures show whether shadows were drawn. */
export function floor() {
  const { scene, material, node, finish } = workshop();
  const grey = material().setBaseColorFactor([0.4, 0.4, 0.4, 1]);
  scene.addChild(
    node('floor', grey, 2, 2, (u, v) => ({
      POSITION: [110 * (u - 0.5), -10, 110 * (v - 0.5)],
      NORMAL: [0, 1, 0],
    })),
  );
  return finish();
}

/** Beads of 12 to 36 triangles, no two alike, in materials that each have a 32 × 32 texture of their own. */
export async function parts() {
  const { scene, material, node, texture, finish } = workshop();
  const materials = [];
  for (let nth = 0; nth < MATERIALS; nth++) {
    const stripes = await texture(32, (u, v) => hue(nth + Math.sin((u * (1 + (nth % 3)) + v) * TURN)));
    materials.push(
      material()
        .setBaseColorTexture(stripes)
        .setRoughnessFactor(0.5 + (0.4 * nth) / MATERIALS),
    );
  }
  const nodes = range(PARTS, (part) => {
    const [width, height] = [0.9 + 0.3 * Math.sin(part), 0.7 + (0.6 * part) / PARTS];
    return node(`part${part}`, materials[part % MATERIALS], 3 + (part % 2), 4 + ((part >> 1) % 4), (u, v) => {
      const [x, y, z] = outwards(u, v);
      return { POSITION: [width * x, height * y, width * z], NORMAL: [x, y, z], TEXCOORD_0: [u, v] };
    });
  });
  for (const [part, child] of nodes.entries()) (nodes[parentOf(part)] ?? scene).addChild(child);
  return finish();
}

/** A quilted sphere of 2,304 triangles, 10 m in radius, with all five of glTF's maps at 512 × 512. */
export async function globe() {
  const { scene, material, node, texture, finish } = workshop();
  const map = (texel) => texture(512, (u, v) => texel(u * 12 * TURN, v * 6 * TURN));
  const swell = (s, t) => Math.sin(s) * Math.sin(t);
  const packed = await map((s, t) => [
    0.85 + 0.15 * swell(s, t),
    0.5 + 0.25 * Math.cos(t / 2),
    swell(s / 2, t / 2) > 0 ? 1 : 0,
  ]);
  const normals = await map((s, t) => {
    const [x, y] = [-0.4 * Math.cos(s) * Math.sin(t), 0.4 * Math.sin(s) * Math.cos(t)];
    return [x, y, 1].map((value) => 0.5 + (0.5 * value) / Math.hypot(x, y, 1));
  });
  const quilt = material()
    .setMetallicFactor(1)
    .setBaseColorTexture(await map((s, t) => hue(s / 4 + swell(s, t))))
    .setMetallicRoughnessTexture(packed)
    .setOcclusionTexture(packed)
    .setNormalTexture(normals)
    .setEmissiveFactor([1, 1, 1])
    .setEmissiveTexture(
      await map((s, t) => [0.8, 0.4, 0.1].map((value) => value * Math.max(0, -swell(s, t)) ** 16)),
    );
  scene.addChild(
    node('globe', quilt, 25, 49, (u, v) => ({
      POSITION: outwards(u, v).map((value) => 10 * value),
      NORMAL: outwards(u, v),
      TANGENT: [Math.cos(u * TURN), 0, -Math.sin(u * TURN), 1],
      TEXCOORD_0: [u, v],
    })),
  );
  return finish();
}
