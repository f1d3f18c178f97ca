import { describe, expect, test } from 'vitest';
import { decodeEnvironment, decodeModel } from '../../../../src/core/formats/index.ts';
import * as engine from '../../../../src/index.ts';
import { codeOf } from '../../../support/errors.ts';
import { spawned } from './spawned.ts';
import { cookBytes, cookGltf, everything, Gltf, rounded } from './support.ts';

describe('the prefab', () => {
  test('spawns with its hierarchy, joints, instances, lights and cameras', async () => {
    const { game, root } = await spawned(await cookGltf(everything()));
    const {
      Camera3,
      DirectionalLight,
      Mesh,
      MeshInstance,
      Model,
      MorphWeights,
      PointLight,
      Skin,
      SpotLight,
      Transform3,
    } = engine;
    const { nodes } = game.get(root, Model);
    expect(game.one(Skin, MorphWeights)).toEqual({ skin: 0, joints: [nodes[2], nodes[3]], weights: [0.5] });
    expect(game.world.parentOf(nodes[3])).toBe(nodes[2]);
    expect(game.all(MeshInstance, Mesh, Transform3)).toMatchObject([
      { mesh: 1, x: 1 },
      { mesh: 1, x: 2 },
    ]);
    expect(game.one(DirectionalLight).intensity).toBe(3);
    expect(game.one(PointLight)).toMatchObject({ range: 7, color: { r: 1, g: expect.closeTo(0.735), b: 0 } });
    expect(game.one(SpotLight)).toMatchObject({
      innerAngle: 0.25,
      outerAngle: Math.PI / 4,
      intensity: 1,
      range: 0,
    });
    expect(game.all(Camera3)).toMatchObject([
      { projection: 'perspective', fieldOfView: 0.5, aspect: 0, near: 0.25, far: 0, active: false },
      { projection: 'orthographic', height: 4, aspect: 2, near: 0, far: 9, active: false },
    ]);
  });

  test('keeps a mirrored matrix, and leaves defaults out', async () => {
    const gltf = new Gltf().draw({}, { matrix: [2, 0, 0, 0, 0, 3, 0, 0, 0, 0, -1, 0, 5, 0, 0, 1] }).draw();
    const { data } = await cookGltf(gltf);
    const { x, rotation, scale } = data.entities[1].Transform3;
    const matrix = engine.Mat4.compose({ x, y: 0, z: 0 }, rotation, scale);
    expect(rounded(matrix)).toEqual(gltf.json.nodes[0].matrix);
    expect(data.entities[2]).toEqual({
      id: 'n1',
      parent: 'root',
      Transform3: {},
      Mesh: { model: 'thing', mesh: 1 },
    });
    expect(rounded(data.bounds)).toEqual([0, 0, 0, 7, 3, 0]);
  });

  test('is the default scene, or the one that the settings choose', async () => {
    const gltf = new Gltf()
      .draw()
      .draw()
      .draw()
      .with({ scene: 1, scenes: [{ nodes: [0] }, { nodes: [1, 2] }] });
    const [usual, chosen] = [await cookGltf(gltf), await cookGltf(gltf, { scene: 0 })];
    expect([usual.facts.triangles, usual.data.entities[0].Model.nodes]).toEqual([2, [null, 'n1', 'n2']]);
    expect([chosen.facts.triangles, chosen.data.entities[0].Model.nodes]).toEqual([1, ['n0', null, null]]);
  });

  test('has joints that its scene leaves out, without their lights', async () => {
    const { data } = await cookGltf(everything().with({ scenes: [{ nodes: [0] }] }));
    expect(data.entities.map(({ id }) => id)).toEqual(['root', 'n0', 'n2', 'n3']);
    expect(JSON.stringify(data)).not.toContain('Light');
  });

  test('is bounded where its joints put a skinned mesh, not where its node does', async () => {
    const gltf = everything().with({ scenes: [{ nodes: [0, 2] }] });
    gltf.json.nodes[0].translation = [100, 0, 0];
    expect((await cookGltf(gltf)).model.bounds).toEqual([0, 1, 0, 1, 2, 0.5]);
  });
});

test('clips keep each interpolation, and get names of their own', async () => {
  const gltf = new Gltf().draw();
  const clip = (name, interpolation, times, values) => ({
    name,
    samplers: [
      {
        interpolation,
        input: gltf.accessor('SCALAR', times),
        output: gltf.accessor('VEC4', values, { normalized: true }),
      },
    ],
    channels: [
      { sampler: 0, target: { node: 0, path: 'rotation' } },
      { sampler: 0, target: { path: 'pointer' } },
    ],
  });
  const keys = (count) => new Int16Array(count * 4).fill(-32767);
  const animations = [
    clip('a', 'STEP', [1], keys(1)),
    clip('a', undefined, [0, 2], keys(2)),
    clip(undefined, 'CUBICSPLINE', [0, 3], keys(6)),
  ];
  const { model, data } = await cookGltf(gltf.with({ animations }));
  expect(data.clips).toEqual([
    { name: 'a', duration: 1 },
    { name: 'a 1', duration: 2 },
    { name: 'clip 2', duration: 3 },
  ]);
  const tracks = model.clips.flatMap((one) => one.tracks);
  expect(tracks.map(({ interpolation, values }) => [interpolation, values.length, values[0]])).toEqual([
    ['step', 4, -1],
    ['linear', 8, -1],
    ['cubic', 24, -1],
  ]);
});

describe('a cooked file', () => {
  test('is the same from text, from binary, and with a BOM, CRLF and comments', async () => {
    const gltf = everything();
    const typed = `\ufeff// Exported.\n${gltf.text().replace(/\n}$/, ',\n}')}`.replaceAll('\n', '\r\n');
    const { file } = await cookGltf(gltf);
    expect((await cookBytes('thing.glb', gltf.binary())).file).toEqual(file);
    expect((await cookBytes('thing.gltf', typed)).file).toEqual(file);
  });

  test('decodes into views, wherever it lies in its buffer', async () => {
    const { file, model } = await cookGltf(everything());
    const holder = new Uint8Array(file.length + 8);
    holder.set(file, 4);
    const decoded = decodeModel(holder.subarray(4, -4));
    expect(decoded).toEqual(model);
    const { vertices, indices, morphs } = decoded.meshes[0].primitives[0];
    for (const view of [
      vertices,
      indices,
      morphs.deltas,
      decoded.skins[0].inverseBindMatrices,
      decoded.clips[0].tracks[0].values,
    ])
      expect(view.buffer).toBe(holder.buffer);
  });

  test('is refused if it is cut short, of another kind, or a web page', async () => {
    const { file } = await cookGltf(everything());
    const page = new TextEncoder().encode('<!doctype html><title>Not found</title>');
    for (const bytes of [file.subarray(0, -4), file.subarray(0, 3), page])
      expect(codeOf(() => decodeModel(bytes))).toBe('cooked-invalid');
    expect(() => decodeEnvironment(file, 'sky')).toThrow(/^sky is not/);
  });
});

describe('a mistake', () => {
  test.each([
    ['nodes[2]: its ancestors form a cycle', (json) => (json.nodes[3].children = [2])],
    ['nodes[4]: its ancestors form a cycle', (json) => (json.nodes[4].children = [4])],
    ['nodes[4].children[0]: node 3 is already a child', (json) => (json.nodes[4].children = [3])],
    ['nodes[0].mesh: refers to number 9', (json) => (json.nodes[0].mesh = 9)],
    ['nodes[0].skin: the mesh uses joint 1', (json) => json.skins[0].joints.pop()],
    ['nodes[2].translation: expected 3 numbers', (json) => json.nodes[2].translation.pop()],
    [
      'indices: names vertex 2',
      (json) => json.accessors.forEach((one) => one.count === 3 && one.type !== 'SCALAR' && one.count--),
    ],
    ["4000000000 elements don't fit", (json) => (json.accessors[0].count = 4e9)],
    [
      'with no buffer view may have',
      (json) => Object.assign(json.accessors[0], { count: 4e9, bufferView: undefined }),
    ],
    ['its buffer is cut short', (json) => (json.bufferViews[0].byteLength = 1e6)],
    [
      'unpacks to more than 1 GiB',
      (json) =>
        (json.bufferViews[0].extensions = {
          EXT_meshopt_compression: {
            buffer: 0,
            byteLength: 4,
            count: 1e9,
            byteStride: 8,
            mode: 'ATTRIBUTES',
          },
        }),
    ],
    [
      'the Draco data is damaged',
      (json) => (json.meshes[0].primitives[0].extensions = { KHR_draco_mesh_compression: { bufferView: 0 } }),
    ],
    [
      'output: has 2 values where its keys need 6',
      (json) => (json.animations[0].samplers[0].interpolation = 'CUBICSPLINE'),
    ],
    [
      'nested more than 1024 deep',
      (json) => json.nodes.push(...Array.from({ length: 1100 }, (_, at) => ({ children: [at + 6] })), {}),
    ],
    ['requires VENDOR_magic', (json) => (json.extensionsRequired = ['VENDOR_magic'])],
    ['this is glTF 1.0', (json) => (json.asset.version = '1.0')],
  ])('is placed in the file: %s', async (problem, spoil) => {
    const gltf = everything();
    spoil(gltf.json);
    const { message } = await cookGltf(gltf).catch((error) => error);
    expect(message).toMatch(/^thing\.gltf:\d+:\d+ /);
    expect(message).toContain(problem);
  });

  test('is not an unknown optional extension, which is a warning', async () => {
    const { warnings } = await cookGltf(
      everything().with({ extensionsUsed: ['VENDOR_magic', 'KHR_lights_punctual'] }),
    );
    expect(warnings).toEqual([expect.stringContaining('VENDOR_magic')]);
  });

  test.each([0, 10, 40, -1])('is a binary file cut at %i', async (end) => {
    await expect(cookBytes('thing.glb', everything().binary().subarray(0, end))).rejects.toThrow(
      'thing.glb is cut short',
    );
  });
});
