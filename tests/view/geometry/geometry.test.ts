import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { shapeGeometry } from '../../../src/sim/appearance/index.ts';
import { geometryOf, primitiveOf } from '../../../src/view/geometry/index.ts';
import { thrownBy } from '../../support/errors.ts';
import { corners, rounded, TRIANGLE } from '../../tools/cook/models/support.ts';

const namesOf = ({ attributes }) => attributes.map(({ name }) => name);

test('positions alone get indices, normals and bounds', () => {
  const geometry = geometryOf({ positions: TRIANGLE }, 'it');
  expect(geometry).toMatchObject({ topology: 'triangle-list', indexCount: 3, bounds: [0, 0, 0, 1, 1, 0] });
  expect(corners(geometry, 'normal')[0]).toEqual([0, 0, 1, 0]);
  expect(geometryOf({ positions: [] }, 'it')).toBeUndefined();
});

test('triangles that share a vertex share its normal, and stale tangents go with the normals', () => {
  const positions = [...TRIANGLE, 0, 0, 1];
  const tangents = Array.from({ length: 16 }, () => 1);
  const geometry = geometryOf({ positions, tangents, indices: [0, 1, 2, 0, 2, 3] }, 'it');
  expect(rounded(corners(geometry, 'normal').slice(0, 2))).toEqual([
    [0.707, 0, 0.707, 0],
    [0, 0, 1, 0],
  ]);
  expect(namesOf(geometry)).toEqual(['position', 'normal']);
});

test('given normals are scaled, colours may lack alpha, and lines get no normals', () => {
  const geometry = geometryOf(
    { positions: TRIANGLE, normals: [0, 0, 9, 0, 0, 0, 3, 4, 0], colors: TRIANGLE },
    'it',
  );
  expect(rounded(corners(geometry, 'normal'))).toEqual([
    [0, 0, 1, 0],
    [0, 1, 0, 0],
    [0.6, 0.8, 0, 0],
  ]);
  expect(corners(geometry, 'color')[1]).toEqual([1, 0, 0, 1]);
  expect(namesOf(geometryOf({ positions: TRIANGLE, indices: [0, 2], topology: 'lines' }, 'it'))).toEqual([
    'position',
  ]);
});

test('indices take 32 bits only where they must', () => {
  const indicesOf = (count) =>
    geometryOf({ positions: new Float32Array(count * 3), topology: 'points' }, 'it').indices;
  expect(indicesOf(65_535)).toBeInstanceOf(Uint16Array);
  expect(indicesOf(65_536).at(-1)).toBe(65_535);
});

test.each([
  [{ positions: [0, 0, 0, 1] }, 'geometry-length', '4 numbers in positions. Give 3 for each vertex.'],
  [{ uvs: [0, 0] }, 'geometry-length', '2 numbers in uvs. Give 2 for each of its 3 vertices.'],
  [{ indices: [0, 1] }, 'geometry-length', '2 indices. Give a multiple of 3 for triangles.'],
  [{ topology: 'lines' }, 'geometry-length', '3 vertices and no indices. Give a multiple of 2 for lines.'],
  [{ indices: [0, 1, 3] }, 'geometry-index', '3 in indices[2]. Its vertices run from 0 to 2.'],
  [{ normals: TRIANGLE.with(4, NaN) }, 'geometry-value', 'NaN in normals[4]. Give finite numbers.'],
])('%j is refused', (data, code, message) => {
  const error = thrownBy(() => geometryOf({ positions: TRIANGLE, ...data }, 'the hill'));
  expect(error.message).toBe(`The Geometry of the hill has ${message} [${code}]`);
});

test('a primitive is made once, with tangents', () => {
  expect(primitiveOf('torus')).toBe(primitiveOf('torus'));
  expect(namesOf(primitiveOf('torus'))).toEqual(['position', 'normal', 'tangent', 'uv0']);
});

test('packing takes work in proportion to the mesh', async () => {
  const growth = await growthOf(256, (cells) => {
    const data = { ...shapeGeometry('plane', Math.sqrt(cells)), normals: [] };
    return () => geometryOf(data, 'it');
  });
  expect(growth).toBeLessThan(4.2);
});
