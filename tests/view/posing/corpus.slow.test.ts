import { describe, expect, test } from 'vitest';
import { assetHandle } from '../../../src/core/assets/index.ts';
import { slotOf } from '../../../src/core/ecs/index.ts';
import { decodeModel } from '../../../src/core/formats/index.ts';
import { Mat4, Vec3 } from '../../../src/core/math/index.ts';
import { Animator } from '../../../src/sim/animation/index.ts';
import { Mesh, Skin } from '../../../src/sim/appearance/index.ts';
import { cookFile } from '../../../src/tools/cook/index.ts';
import { CORPUS } from '../../support/projects.ts';
import { corners } from '../../tools/cook/models/support.ts';
import { Plain } from './plain.ts';
import { greatestGap, matrixAt, Rig } from './rig.ts';

/** Every 23rd corner that is drawn, before the slot's matrix, as a vertex shader finds it. */
function deformed(rig, entity, primitive) {
  const { deforms, jointsAt } = rig.places;
  const { morphs, indices, vertexCount } = primitive;
  const at = jointsAt[slotOf(entity)];
  const [joints, weights] = ['joints', 'weights'].map((name) => at >= 0 && corners(primitive, name));
  const texels = morphs?.attributes.length;
  const shares = morphs ? rig.weightsOf(entity, morphs.deltas.length / (4 * texels * vertexCount)) : [];
  return corners(primitive, 'position').flatMap((position, corner) => {
    if (corner % 23 > 0) return [];
    const point = Vec3.create(...position);
    shares.forEach((share, target) => {
      const texel = (target * vertexCount + indices[corner]) * texels + morphs.attributes.indexOf('position');
      Vec3.addScaled(point, Vec3.create(...morphs.deltas.subarray(texel * 4, texel * 4 + 3)), share, point);
    });
    if (at < 0) return point;
    const moved = joints[corner].map((joint) =>
      Mat4.transformPoint(matrixAt(deforms, at + joint * 3), point),
    );
    return moved.reduce((sum, one, rank) => Vec3.addScaled(sum, one, weights[corner][rank]), Vec3.create());
  });
}

describe.skipIf(!CORPUS)('the corpus', () => {
  test.each([
    'Fox/glTF-Binary/Fox.glb',
    'KayKitKnight/Knight.glb',
    'RiggedSimple/glTF/RiggedSimple.gltf',
    'InterpolationTest/glTF-Binary/InterpolationTest.glb',
    'AnimatedMorphCube/glTF/AnimatedMorphCube.gltf',
    'BoxAnimated/glTF-Binary/BoxAnimated.glb',
  ])('%s is posed as a plain model has it, within its bounds', async (path) => {
    const { entry, read, json } = await cookFile(`${CORPUS}/gltf/${path}`);
    const [model, data] = [decodeModel(read(entry.file)), json(entry.data)];
    const figure = { handle: assetHandle('model', data.entities[0].Model.model), model, data };
    const rig = new Rig();
    const plain = new Plain(rig);
    const { world, places } = rig;
    rig.load(figure);
    const { root } = rig.spawn(figure);
    const size = Math.max(1, ...model.bounds.map(Math.abs));
    const clips = data.clips.slice(0, 9).map(({ name }) => name);

    for (const [nth, clip] of clips.entries()) {
      const blend = [clip, clips.at(nth - 1)].map((name, x) => ({ clip: name, x }));
      world.add(root, Animator({ blend, x: 0.3, time: 0.37 + nth / 20 }));
      rig.frame();
      for (const entity of world.all([Mesh])) {
        const mesh = model.meshes[world.get(entity, Mesh).mesh];
        const skin = world.find(entity, Skin);
        const gaps = (skin ? mesh.jointBounds : [true]).map((isUsed, joint) => {
          if (!skin) return greatestGap(rig.drawn(entity), plain.matrixOf(entity));
          const inverse = Mat4.copy(model.skins[skin.skin].inverseBindMatrices.subarray(joint * 16));
          const expected = isUsed && Mat4.multiply(plain.matrixOf(skin.joints[joint]), inverse);
          return isUsed ? greatestGap(rig.skinning(entity, joint), expected) : 0;
        });
        expect(Math.max(...gaps) / size).toBeLessThan(0.001);

        if (!skin && mesh.targets.length === 0) continue;
        const [x, y, z, radius] = places.deformedBounds.subarray(slotOf(entity) * 4);
        const points = mesh.primitives.flatMap((primitive) => deformed(rig, entity, primitive));
        const reach = Math.max(...points.map((point) => Vec3.distance(point, { x, y, z })));
        expect(reach / radius).toBeLessThanOrEqual(1.0001);
        expect(reach / radius).toBeGreaterThan(0.4);
      }
    }
    expect(rig.codes).toEqual([]);
  });
});
