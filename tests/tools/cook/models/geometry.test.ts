import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { describe, expect, test } from 'vitest';
import { cookGltf, corners, Gltf, rounded, TRIANGLE } from './support.ts';

const SQUARE = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0];
const positionsOf = async (gltf) => corners((await cookGltf(gltf)).primitive, 'position').flat();

describe('accessors', () => {
  test('may be interleaved, quantised and normalised', async () => {
    const gltf = new Gltf();
    const bufferView = gltf.view(new Int8Array([1, 2, 3, 0, 0, -128, 0, 0, 4, 5, -6, 0, 127, 0, 0, 0]), {
      byteStride: 8,
    });
    const shared = { bufferView, type: 'VEC3', count: 2, componentType: 5120 };
    gltf.json.accessors.push(shared, { ...shared, byteOffset: 4, normalized: true });
    const { primitive } = await cookGltf(gltf.draw({ mode: 1, attributes: { POSITION: 0, NORMAL: 1 } }));
    expect(corners(primitive, 'position').flat()).toEqual([1, 2, 3, 4, 5, -6]);
    expect(corners(primitive, 'normal').flat()).toEqual([0, -1, 0, 0, 1, 0, 0, 0]);
  });

  test.each([
    ['over their data', {}, [0, 0, 0, 7, 8, 9, 0, 1, 0]],
    ['over zeros', { bufferView: undefined }, [0, 0, 0, 7, 8, 9, 0, 0, 0]],
  ])('may be sparse %s', async (_, more, expected) => {
    const gltf = new Gltf().draw();
    const indices = { bufferView: gltf.view(new Uint8Array([1])), componentType: 5121 };
    const sparse = { count: 1, indices, values: { bufferView: gltf.view(new Float32Array([7, 8, 9])) } };
    Object.assign(gltf.json.accessors[0], { sparse, ...more });
    expect(await positionsOf(gltf)).toEqual(expected);
  });

  test.each(['EXT_meshopt_compression', 'KHR_meshopt_compression'])('may be packed by %s', async (name) => {
    await MeshoptEncoder.ready;
    const gltf = new Gltf().draw().with({ extensionsRequired: [name] });
    const bytes = new Uint8Array(new Float32Array(TRIANGLE).buffer);
    const packed = MeshoptEncoder.encodeGltfBuffer(
      bytes,
      3,
      12,
      'ATTRIBUTES',
      name.startsWith('KHR') ? 1 : 0,
    );
    const range = gltf.json.bufferViews[gltf.view(packed)];
    const extensions = { [name]: { ...range, count: 3, byteStride: 12, mode: 'ATTRIBUTES' } };
    gltf.json.bufferViews[0] = { buffer: 1, byteLength: 36, extensions };
    expect(await positionsOf(gltf)).toEqual(TRIANGLE);
  });

  test('read NaN as 0, with a warning', async () => {
    const { primitive, warnings } = await cookGltf(new Gltf().draw({ positions: TRIANGLE.with(0, NaN) }));
    expect(corners(primitive, 'position').flat()).toEqual(TRIANGLE);
    expect(warnings).toEqual([expect.stringContaining('NaN')]);
  });
});

describe('primitives', () => {
  test.each([
    [0, 'point-list', '0123', 0],
    [1, 'line-list', '0123', 0],
    [2, 'line-list', '01122330', 0],
    [3, 'line-list', '011223', 0],
    [4, 'triangle-list', '012', 1],
    [5, 'triangle-list', '012132', 2],
    [6, 'triangle-list', '120230', 2],
  ])('of mode %i become a %s', async (mode, topology, order, triangles) => {
    const { primitive, facts } = await cookGltf(new Gltf().draw({ mode, positions: SQUARE }));
    expect(
      corners(primitive, 'position')
        .map(([x, y]) => x + 2 * y)
        .join(''),
    ).toBe(order);
    expect([primitive.topology, facts.triangles, primitive.indices.byteLength % 4]).toEqual([
      topology,
      triangles,
      0,
    ]);
  });

  test('without normals are shaded flat, and share vertices only within a plane', async () => {
    const flat = await cookGltf(new Gltf().draw({ mode: 5, positions: SQUARE }));
    const folded = await cookGltf(new Gltf().draw({ mode: 5, positions: SQUARE.with(11, 1) }));
    expect([flat.primitive.vertexCount, folded.primitive.vertexCount]).toEqual([4, 6]);
    expect(rounded(corners(folded.primitive, 'normal').slice(2, 4))).toEqual([
      [0, 0, 1, 0],
      [-0.577, -0.577, 0.577, 0],
    ]);
  });

  test('keep two UV sets, and colours with or without alpha', async () => {
    const gltf = new Gltf();
    const attributes = {
      TEXCOORD_0: gltf.accessor('VEC2', [-3, 9]),
      TEXCOORD_1: gltf.accessor('VEC2', new Uint16Array([65535, 0]), { normalized: true }),
      COLOR_0: gltf.accessor('VEC3', [1, 0.5, 0]),
    };
    const { primitive } = await cookGltf(gltf.draw({ mode: 0, positions: [0, 0, 0], attributes }));
    const read = ['uv0', 'uv1', 'color'].map((name) => corners(primitive, name)[0]);
    expect(rounded(read)).toEqual([
      [-3, 9],
      [1, 0],
      [1, 0.5, 0, 1],
    ]);
  });

  test.each([
    [65535, Uint16Array],
    [65536, Uint32Array],
  ])('of %i vertices never use the restart index', async (count, array) => {
    const { primitive } = await cookGltf(
      new Gltf().draw({ mode: 0, positions: new Float32Array(count * 3) }),
    );
    expect([primitive.indices.constructor, primitive.indices[count - 1]]).toEqual([array, count - 1]);
  });

  test('keep only the vertices that they use, and are stored once if they repeat', async () => {
    const gltf = new Gltf();
    gltf.draw({ positions: SQUARE, indices: gltf.accessor('SCALAR', new Uint8Array([3, 2, 1])) });
    gltf.json.meshes.push(gltf.json.meshes[0]);
    const { model, primitive } = await cookGltf(gltf);
    expect(primitive.vertexCount).toBe(3);
    expect(model.meshes[1].primitives[0].vertices).toBe(primitive.vertices);
  });
});

describe('skinned vertices', () => {
  async function influences(joints, weights) {
    const gltf = new Gltf();
    const attributes = {};
    for (let set = 0; set < joints.length / 4; set++) {
      attributes[`JOINTS_${set}`] = gltf.accessor(
        'VEC4',
        new Uint16Array(joints.slice(set * 4, set * 4 + 4)),
      );
      attributes[`WEIGHTS_${set}`] = gltf.accessor('VEC4', weights.slice(set * 4, set * 4 + 4));
    }
    const { primitive } = await cookGltf(gltf.draw({ mode: 0, positions: [0, 0, 0], attributes }));
    return ['joints', 'weights'].map((name) => corners(primitive, name)[0]);
  }

  test('keep their four strongest joints, with weights that add up to one', async () => {
    const [joints, weights] = await influences(
      [1, 2, 3, 4, 5, 6, 300, 0],
      [0.05, 0.2, 0.05, 0.12, 0.08, 0.1, 0.4, 0],
    );
    expect([joints, rounded(weights)]).toEqual([
      [300, 2, 4, 6],
      [0.488, 0.244, 0.146, 0.122],
    ]);
    expect(weights.reduce((sum, weight) => sum + Math.round(weight * 65535), 0)).toBe(65535);
  });

  test('follow their first joint if they have no weight', async () => {
    expect(await influences([7, 9, 9, 9], [0, 0, 0, 0])).toEqual([
      [7, 0, 0, 0],
      [1, 0, 0, 0],
    ]);
  });
});

test('morph targets have deltas, bounds, names, and flat normals that follow them', async () => {
  const gltf = new Gltf();
  gltf.draw({ targets: [{ POSITION: gltf.accessor('VEC3', [0, 0, 0, 0, 0, 0, 0, -1, 1]) }] });
  Object.assign(gltf.json.meshes[0], { weights: [2], extras: { targetNames: ['fold'] } });
  const { primitive, model, data } = await cookGltf(gltf);
  expect(primitive.morphs.attributes).toEqual(['position', 'normal']);
  expect(rounded(primitive.morphs.deltas.slice(16))).toEqual([0, -1, 1, 0, 0, -1, -1, 0]);
  expect(model.meshes[0].targets).toEqual([{ name: 'fold', bounds: [0, -1, 0, 0, 0, 1] }]);
  expect([data.entities[1].MorphWeights, model.bounds]).toEqual([{ weights: [2] }, [0, -2, 0, 1, 1, 2]]);
});
