import { Document, NodeIO } from '@gltf-transform/core';
import { accessorsOf, gridIndices, range } from '../support/gltf.js';

const [LIMBS, KEYS] = [5, 45];
const BONE_LENGTH = 0.1;

/** About the size of a game's hero: 27,600 triangles in five parts, 61 joints, 4 morph targets and 20 clips. */
const HERO = { bones: 12, rings: 70, sides: 40, parts: 5, targets: 4, clips: 20, metallic: 1 };

function turned(limb, [x, y, z]) {
  const angle = (limb / LIMBS) * 2 * Math.PI;
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle), z];
}

const outwards = (limb, round, size = 1, along = 0) =>
  turned(limb, [Math.cos(round * 2 * Math.PI) * size, along, Math.sin(round * 2 * Math.PI) * size]);

/**
 * A skinned, animated starfish as a .glb file, laid out as exporters do: an accessor for each attribute and track.
 * `bones`, `rings` and `sides` are for each of its five limbs, and `parts` is 1 or 5.
 */
export function character({ bones, rings, sides, parts, targets, clips, metallic } = HERO) {
  const document = new Document();
  const { accessor, floats } = accessorsOf(document);

  const hips = document.createNode('hips');
  const joints = [hips];
  for (let limb = 0; limb < LIMBS; limb++) {
    for (let bone = 0, parent = hips; bone < bones; bone++) {
      const joint = document
        .createNode(`limb${limb}-${bone}`)
        .setTranslation(turned(limb, [0, BONE_LENGTH, 0]));
      parent.addChild(joint);
      joints.push((parent = joint));
    }
  }

  const mesh = document.createMesh('body');
  for (let part = 0; part < parts; part++) {
    const limbs = range(LIMBS, (limb) => limb).filter((limb) => limb % parts === part);
    const grid = (make) =>
      limbs.map((limb) =>
        range(rings, (ring) => range(sides + 1, (side) => make(limb, ring / rings, side / sides))),
      );
    const place = (along) => along * (bones - 1);
    const positions = grid((limb, along, round) =>
      outwards(limb, round, 0.1 * (1 - along), along * bones * BONE_LENGTH),
    );
    const normals = grid((limb, _, round) => outwards(limb, round));
    const uvs = grid((_, along, round) => [round, along]);
    const movers = grid((limb, along) =>
      [1, 2].map((next) => limb * bones + Math.floor(place(along)) + next).concat(0, 0),
    );
    const weights = grid((_, along) => [1 - (place(along) % 1), place(along) % 1, 0, 0]);
    const indices = limbs.map((_, nth) =>
      gridIndices(rings, sides + 1).map((at) => at + nth * rings * (sides + 1)),
    );
    const material = document.createMaterial(`skin${part}`).setBaseColorFactor([part / LIMBS, 0.4, 0.2, 1]);
    const primitive = document
      .createPrimitive()
      .setMaterial(material.setMetallicFactor(metallic))
      .setIndices(accessor('SCALAR', Uint16Array, indices))
      .setAttribute('POSITION', floats('VEC3', positions))
      .setAttribute('NORMAL', floats('VEC3', normals))
      .setAttribute('TEXCOORD_0', floats('VEC2', uvs))
      .setAttribute('JOINTS_0', accessor('VEC4', Uint8Array, movers))
      .setAttribute('WEIGHTS_0', floats('VEC4', weights));
    for (let target = 1; target <= targets; target++) {
      const bulges = grid((limb, along, round) =>
        outwards(limb, round, 0.02 * Math.sin(along * target * Math.PI)),
      );
      primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', floats('VEC3', bulges)));
    }
    mesh.addPrimitive(primitive);
  }

  const unbind = (joint) => joint.getWorldMatrix().map((value, at) => (at >= 12 && at < 15 ? -value : value));
  const skin = document.createSkin().setInverseBindMatrices(floats('MAT4', joints.map(unbind)));
  for (const joint of joints) skin.addJoint(joint);
  const scene = document
    .createScene()
    .addChild(hips)
    .addChild(document.createNode('body').setMesh(mesh).setSkin(skin));
  document.getRoot().setDefaultScene(scene);

  for (let clip = 0; clip < clips; clip++) {
    const animation = document.createAnimation(`move${clip}`);
    const times = floats(
      'SCALAR',
      range(KEYS, (key) => key / 30),
    );
    joints.forEach((joint, nth) => {
      const sway = range(KEYS, (key) => 0.1 * Math.sin(key / (3 + clip) + nth));
      const tracks = {
        rotation: floats(
          'VEC4',
          sway.map((half) => [Math.sin(half), 0, 0, Math.cos(half)]),
        ),
        translation: floats(
          'VEC3',
          sway.map((stretch) => joint.getTranslation().map((value) => value * (1 + stretch))),
        ),
      };
      for (const [path, values] of Object.entries(tracks)) {
        const sampler = document.createAnimationSampler().setInput(times).setOutput(values);
        const channel = document
          .createAnimationChannel()
          .setTargetNode(joint)
          .setTargetPath(path)
          .setSampler(sampler);
        animation.addSampler(sampler).addChannel(channel);
      }
    });
  }
  return new NodeIO().writeBinary(document);
}
