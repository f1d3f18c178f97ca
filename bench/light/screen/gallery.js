import { Document, NodeIO } from '@gltf-transform/core';
import { accessorsOf } from '../../support/gltf.js';
import { piecesOf } from './pieces.js';

function galleryFile(effect) {
  const document = new Document();
  const { accessor, floats } = accessorsOf(document);
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  for (const { geometry, material } of piecesOf(effect)) {
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', floats('VEC3', [...geometry.attributes.position.array]))
      .setAttribute('NORMAL', floats('VEC3', [...geometry.attributes.normal.array]))
      .setIndices(accessor('SCALAR', Uint16Array, [...geometry.index.array]))
      .setMaterial(
        document
          .createMaterial()
          .setBaseColorFactor(material.baseColor)
          .setMetallicFactor(material.metallic)
          .setRoughnessFactor(material.roughness),
      );
    scene.addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  }
  return new NodeIO().writeBinary(document);
}

/** An even light below 1, as a Radiance file. Each side then does the work of a real panorama, and the reference is simple. */
function skyFile(light) {
  const [width, height] = [256, 128];
  const texel = Buffer.from([...Array(3).fill(256 * light), 128]);
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`;
  return Buffer.concat([Buffer.from(header), Buffer.alloc(4 * width * height, texel)]);
}

/** What both sides load. */
export async function filesOf(effect, { SKY }) {
  return [
    ['gallery.glb', await galleryFile(effect)],
    ['sky.hdr', skyFile(SKY)],
  ];
}
