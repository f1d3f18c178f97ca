import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gridOfTiles, findPath, rules, Vec3 } from '../../../src/index.ts';
import { bakeMeshes, bakeProblems } from '../../../src/tools/bake/index.ts';
import { CACHE_FOLDER, cookProject } from '../../../src/tools/cook/index.ts';
import { meshOf, point } from '../../sim/navigation/course.ts';
import { REPOSITORY, scratchProject, writeFiles } from '../../support/projects.ts';
import { cookMap, tileLayer, tmx } from '../cook/maps/fixtures.ts';
import { Gltf } from '../cook/models/support.ts';

const RULES = rules({});
const [SETTINGS, BAKED, SCENE] = ['walk.navmesh.json', 'walk.navmesh.baked', 'yard.scene.json'].map(
  (name) => `content/${name}`,
);
const FLOOR = { Mesh: { shape: 'plane' }, Transform3: { scale: { x: 10, z: 10 } } };

const sceneOf = (entities) => ({
  version: 1,
  entities: entities.map((entity, i) => ({ id: `e${i}`, ...entity })),
});
const settingsOf = (more) => ({ version: 1, scene: 'yard', cellSize: 0.2, ...more });
const projectOf = (entities, settings, files) =>
  scratchProject({ [SCENE]: sceneOf(entities), [SETTINGS]: settingsOf(settings), ...files });
const bake = async (root, options) => bakeMeshes(await cookProject(root), RULES, options);
const troubles = async (root) => (await bakeProblems(await cookProject(root), RULES)).map(({ code }) => code);

async function meshIn(root) {
  const { manifest, problems, ignored, warnings } = await cookProject(root);
  expect([problems, ignored, warnings]).toEqual([[], [], []]);
  return meshOf(JSON.parse(readFileSync(join(root, CACHE_FOLDER, manifest.assets.walk.data), 'utf8')));
}

async function bakedMesh(...args) {
  const root = projectOf(...args);
  expect((await bake(root)).problems).toEqual([]);
  return meshIn(root);
}

test('a bake of version 1 is read, is fresh, and is made again byte for byte', async () => {
  const root = scratchProject();
  cpSync(join(REPOSITORY, 'tests/fixtures/navmesh-1'), join(root, 'content'), { recursive: true });
  const bytes = readFileSync(join(root, BAKED), 'utf8');
  expect((await meshIn(root)).findPath(point(0, -4), point(0, 4)).points.length).toBeGreaterThan(2);
  expect((await bake(root)).meshes).toMatchObject([{ baked: false }]);
  writeFiles(root, { [BAKED]: null });
  const progress = [];
  await bake(root, { progressOf: (name) => (done, total) => progress.push([name, done / total]) });
  expect(readFileSync(join(root, BAKED), 'utf8')).toBe(bytes);
  expect(progress.at(-1)).toEqual(['walk', 1]);
});

test('only what decides a bake makes it stale', async () => {
  const crate = { Mesh: {}, Transform3: { y: 0.5 } };
  const root = projectOf([FLOOR, crate]);
  expect(await troubles(root)).toEqual(['bake-missing']);
  await bake(root);
  const after = (files) => troubles(writeFiles(root, files));
  expect(
    await after({ [SCENE]: sceneOf([FLOOR, { ...crate, Mesh: { tint: '#f00' } }, { PointLight: {} }]) }),
  ).toEqual([]);
  expect(await after({ [SETTINGS]: settingsOf({ radius: 0.5 }) })).toEqual(['bake-stale']);
  expect(
    await after({
      [SETTINGS]: settingsOf(),
      [SCENE]: sceneOf([FLOOR, { ...crate, NavSurface: { cost: 2 } }]),
    }),
  ).toEqual(['bake-stale']);
});

test('a damaged bake is made again, and one from the future is left alone', async () => {
  const root = projectOf([FLOOR]);
  await bake(root);
  const text = readFileSync(join(root, BAKED), 'utf8');
  for (const damaged of [`<<<<<<< ours\n${text}`, text.replace(/"corners":\[\d+/, '"corners":[99')]) {
    expect((await cookProject(writeFiles(root, { [BAKED]: damaged }))).warnings).toEqual([
      expect.stringContaining('is damaged'),
    ]);
    await bake(root);
    expect(readFileSync(join(root, BAKED), 'utf8')).toBe(text);
  }
  const { problems } = await cookProject(
    writeFiles(root, { [BAKED]: text.replace('"version": 1', '"version": 2') }),
  );
  expect(problems).toMatchObject([{ code: 'format-too-new' }]);
});

test('what moves, triggers or is ignored is left out, and `from` chooses among the rest', async () => {
  const things = [
    { Mesh: {} },
    { Collider3: {} },
    { Mesh: {}, Collider3: { trigger: true } },
    { Mesh: {}, Collider3: {}, RigidBody3: {} },
    { Mesh: {}, NavSurface: { use: 'ignore' } },
    { Mesh: {}, NavAgent: {} },
  ].map((thing, i) => ({ ...thing, Transform3: { x: 3 * (i % 3) - 3, y: 0.5, z: i < 3 ? -2 : 2 } }));
  const child = { parent: 'e5', Mesh: {}, Transform3: { z: 1 } };
  const blocked = async (from) => {
    const mesh = await bakedMesh([{ ...FLOOR, Collider3: { height: 0.01 } }, ...things, child], { from });
    return things.flatMap(({ Transform3: { x, z } }, i) => (mesh.nearest(point(x, z + 0.5), 0.1) ? [] : i));
  };
  expect([await blocked('both'), await blocked('meshes'), await blocked('colliders')]).toEqual([
    [0, 1],
    [0],
    [1],
  ]);
});

test('a model is baked where its nodes put it, mirrored and in a bundle too', async () => {
  const positions = [0, 0, 0, 0, 0, 6, 6, 0, 0, 6, 0, 0, 0, 0, 6, 6, 0, 6];
  const deck = new Gltf().draw({ positions }, { translation: [1, 2, 0] }).text();
  const files = {
    'content/deck.gltf': deck,
    'content/deck.gltf.json': { bundle: 'later' },
    [`${SCENE}.json`]: { bundle: 'later' },
  };
  const mesh = await bakedMesh([{ prefab: 'deck', Transform3: { scale: { x: -1 } } }], {}, files);
  expect(mesh.nearest(point(-4, 3))).toEqual(point(-4, 3, 2));
});

test('hulls and heightfields have their shapes', async () => {
  const wedge = [0, 0, -2, 0, 0, 2, 4, 0, -2, 4, 0, 2, 4, 2, -2, 4, 2, 2, 3, 0.5, 0];
  const hull = await bakedMesh([FLOOR, { Collider3: { shape: 'hull', points: wedge } }]);
  expect(hull.slide(point(-2, 0), { x: 5, z: 0 }).y).toBeCloseTo(1.5, 1);
  const heights = [0, 1, 2, 0, 1, 2];
  const hill = await bakedMesh([
    { Collider3: { shape: 'heightfield', width: 8, depth: 4, height: 1.5, heights, columns: 3 } },
  ]);
  expect(
    Vec3.distance(hill.slide(point(-3, 0), { x: 5, z: 0 }), hill.nearest(point(2, 0, 2.25))),
  ).toBeLessThan(0.3);
});

test('mistakes in the settings and the scene are explained, and write nothing', async () => {
  const refusal = async (...args) =>
    (await cookProject(projectOf([FLOOR], ...args))).problems.map(
      ({ problem, remedy }) => `${problem} ${remedy}`,
    );
  expect(await refusal({ maxSlope: 45, scene: 'yad' })).toEqual([
    expect.stringMatching(/walk.navmesh.json:1:\d+ scene: .* Did you mean "yard"/),
    expect.stringMatching(/maxSlope: 45 is too steep. Give radians/),
  ]);
  expect(await refusal({}, { [SETTINGS]: null, 'content/yard.navmesh.json': settingsOf() })).toEqual([
    expect.stringContaining('share a name'),
  ]);
  for (const [entities, code] of [
    [[], 'bake-empty'],
    [[{ Mesh: { shape: 'quad' } }], 'bake-empty'],
    [[FLOOR, { Mesh: {}, Transform3: { x: 1e6 } }], 'bake-too-large'],
  ]) {
    const root = projectOf(entities);
    expect((await bake(root)).problems).toMatchObject([{ file: SETTINGS, code }]);
    expect(existsSync(join(root, BAKED))).toBe(false);
  }
});

test("a map's layer is a grid, with the map's own neighbours", async () => {
  const [from, to] = [
    { column: 0, row: 1 },
    { column: 1, row: 0 },
  ];
  const tilesOf = async (attributes) =>
    (await cookMap({ 'map.tmx': tmx(tileLayer('1,0,0,2'), attributes) })).tiles();
  const square = await tilesOf({});
  expect(findPath(gridOfTiles(square), from, to)).toBeUndefined();
  expect(findPath(gridOfTiles(square, { cost: (tile) => (tile ? 5 - tile.id : 1) }), from, to).cost).toBe(5);
  const hexagonal = (staggerindex) =>
    tilesOf({ orientation: 'hexagonal', staggeraxis: 'y', staggerindex, hexsidelength: 8 });
  expect(findPath(gridOfTiles(await hexagonal('odd')), from, to).cost).toBe(1);
  expect(findPath(gridOfTiles(await hexagonal('even')), from, to)).toBeUndefined();
});
