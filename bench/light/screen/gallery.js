import { Document, NodeIO } from '@gltf-transform/core';
import { accessorsOf } from '../../support/gltf.js';
import { piecesOf } from './pieces.js';

export function galleryFile(effect) {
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
