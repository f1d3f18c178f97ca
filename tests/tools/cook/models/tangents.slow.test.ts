import { expect, test } from 'vitest';
import { cookGltf, corners, Gltf, rounded } from './support.ts';

const BRUSHED = { extensions: { KHR_materials_anisotropy: { anisotropyStrength: 1 } } };

test.each([
  ['with no area', 1, 0],
  ['in a fan of thousands', 9000, 1],
])('tangents are made for triangles %s', async (_, count, radius) => {
  const gltf = new Gltf().draw({ material: 0 }).with({ materials: [BRUSHED] });
  const rim = Array.from({ length: count + 1 }, (_, at) => [
    radius * Math.cos(at / 2000),
    radius * Math.sin(at / 2000),
  ]);
  const points = [[0, 0], ...rim];
  const attributes = {
    POSITION: gltf.accessor(
      'VEC3',
      points.flatMap(([x, y]) => [x, y, 0]),
    ),
    TEXCOORD_0: gltf.accessor(
      'VEC2',
      points.flatMap(([x, y]) => [x, -y]),
    ),
  };
  Object.assign(gltf.json.meshes[0].primitives[0], { attributes, mode: 6 });
  const { primitive } = await cookGltf(gltf);
  expect(new Set(rounded(corners(primitive, 'tangent')).map(String))).toEqual(new Set(['1,0,0,1']));
});
