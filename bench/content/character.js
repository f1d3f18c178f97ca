import { Document, NodeIO } from '@gltf-transform/core';

// About the size of a game's hero: 27,600 triangles in five parts, 61 joints, 4 morph targets and 20 clips.
const [LIMBS, BONES, RINGS, SIDES] = [5, 12, 70, 40];
const [TARGETS, CLIPS, KEYS] = [4, 20, 45];
const BONE_LENGTH = 0.1;

const range = (length, make) => Array.from({ length }, (_, at) => make(at));

/** A skinned, animated starfish as a .glb file, laid out as exporters do: an accessor for each attribute and track. */
export function character() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array, values) =>
    document
      .createAccessor()
      .setType(type)
      .setArray(array.from(values.flat(2)))
      .setBuffer(buffer);
  const floats = (type, values) => accessor(type, Float32Array, values);

  const hips = document.createNode('hips');
  const joints = [hips];
  const mesh = document.createMesh('body');
  for (let limb = 0; limb < LIMBS; limb++) {
    const angle = (limb / LIMBS) * 2 * Math.PI;
    const turned = ([x, y, z]) => [
      x * Math.cos(angle) - y * Math.sin(angle),
      x * Math.sin(angle) + y * Math.cos(angle),
      z,
    ];
    for (let bone = 0, parent = hips; bone < BONES; bone++) {
      const joint = document.createNode(`limb${limb}-${bone}`).setTranslation(turned([0, BONE_LENGTH, 0]));
      parent.addChild(joint);
      joints.push((parent = joint));
    }

    const grid = (make) =>
      range(RINGS, (ring) => range(SIDES + 1, (side) => make(ring / RINGS, side / SIDES)));
    const outwards = (round, size = 1, along = 0) =>
      turned([Math.cos(round * 2 * Math.PI) * size, along, Math.sin(round * 2 * Math.PI) * size]);
    const place = (along) => along * (BONES - 1);
    const quads = range(RINGS - 1, (ring) =>
      range(SIDES, (side) =>
        [0, SIDES + 1, 1, 1, SIDES + 1, SIDES + 2].map((step) => ring * (SIDES + 1) + side + step),
      ),
    );
    const primitive = document
      .createPrimitive()
      .setMaterial(document.createMaterial(`skin${limb}`).setBaseColorFactor([limb / LIMBS, 0.4, 0.2, 1]))
      .setIndices(accessor('SCALAR', Uint16Array, quads))
      .setAttribute(
        'POSITION',
        floats(
          'VEC3',
          grid((along, round) => outwards(round, 0.1 * (1 - along), along * BONES * BONE_LENGTH)),
        ),
      )
      .setAttribute(
        'NORMAL',
        floats(
          'VEC3',
          grid((_, round) => outwards(round)),
        ),
      )
      .setAttribute(
        'TEXCOORD_0',
        floats(
          'VEC2',
          grid((along, round) => [round, along]),
        ),
      )
      .setAttribute(
        'JOINTS_0',
        accessor(
          'VEC4',
          Uint8Array,
          grid((along) => [1, 2].map((next) => limb * BONES + Math.floor(place(along)) + next).concat(0, 0)),
        ),
      )
      .setAttribute(
        'WEIGHTS_0',
        floats(
          'VEC4',
          grid((along) => [1 - (place(along) % 1), place(along) % 1, 0, 0]),
        ),
      );
    for (let target = 1; target <= TARGETS; target++) {
      const bulges = floats(
        'VEC3',
        grid((along, round) => outwards(round, 0.02 * Math.sin(along * target * Math.PI))),
      );
      primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', bulges));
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

  for (let clip = 0; clip < CLIPS; clip++) {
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
