import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { childOf, findInside, Mesh, Quat, shapeGeometry, Transform3, Vec3 } from 'tickwright';
import { convexHull } from '../../../../src/core/spatial/index.ts';
import { castRay3, Collider3, overlapPoint3, RigidBody3 } from '../../../../src/physics3.ts';
import { thrownBy } from '../../../support/errors.ts';
import { Gltf } from '../../../tools/cook/models/support.ts';
import { dataOf, studio, thing } from './studio.ts';

/** Two posts that share a cube, with a gap between them, and a flat sign above. */
function gate() {
  const gltf = new Gltf();
  const { positions, indices } = shapeGeometry('box');
  gltf.draw(
    { positions: [...positions], indices: gltf.accessor('SCALAR', Uint16Array.from(indices)) },
    { name: 'Post.left', translation: [-2, 0, 0] },
  );
  gltf.draw({}, { name: 'Sign', translation: [0, 3, 0] });
  gltf.json.nodes.push({ name: 'Post.right', mesh: 0, translation: [2, 0, 0], scale: [1, -4, 1] });
  gltf.json.nodes.push({ name: 'Posts', children: [0, 2], translation: [0, 0, 10] });
  return gltf.binary();
}

const DOWN = { x: 0, y: -1, z: 0 };
const topAt = (world, x, z) => {
  const hit = castRay3(world, { x, y: 50, z }, DOWN);
  return hit && Math.round(100 * hit.point.y) / 100;
};

describe('a collider from a model', () => {
  test('is in the data only on request, with each corner once', async () => {
    expect(await dataOf(gate(), {})).not.toHaveProperty('solids');
    const [[hull], [mesh]] = await Promise.all(
      ['hull', 'mesh'].map(async (collision) => (await dataOf(gate(), { collision })).solids),
    );
    expect([hull.points.length, hull.indices, mesh.points.length, mesh.indices.length]).toEqual([
      24,
      undefined,
      24,
      36,
    ]);
  });

  test('is all of it or a branch, and a hull fills the gaps that a mesh leaves', async () => {
    const { world } = studio(await dataOf(gate(), { collision: 'mesh' }));
    const made = (fields, x) => world.spawn(Transform3({ x }), Collider3({ model: thing, ...fields }));
    made({ shape: 'mesh' }, 0);
    made({ shape: 'hull', part: 'Posts' }, 100);
    made({ shape: 'mesh', part: 'Post.right' }, 200);
    expect([-2, 0, 2].map((x) => topAt(world, x, 10))).toEqual([0.5, undefined, 2]);
    expect([topAt(world, 99.5, 0), topAt(world, 200, 0)]).toEqual([1.25, 0.5]);
    expect(castRay3(world, { x: 2, y: 9, z: 10 }, DOWN).normal.y).toBeCloseTo(1);
  });

  test.each(['hull', 'mesh'])(
    'matches each instance of a shared %s under its own scaled parent',
    async (shape) => {
      const { world, spawn, run } = studio(
        await dataOf(gate(), { colliders: [{ nodes: ['Post.*'], shape }] }),
      );
      const parents = [
        { x: 100, scale: { x: 3, y: 3, z: 3 } },
        { x: 200, scale: { x: -1, y: 0.5, z: 2 } },
        { x: 300, rotation: Quat.fromEuler(0, Math.PI, 0) },
      ].map((at) => world.spawn(Transform3(at)));
      for (const parent of parents) spawn(childOf(parent));
      const tops = () =>
        [
          [94, 30],
          [106, 30],
          [202, 20],
          [198, 20],
          [302, -10],
          [298, -10],
        ].map((at) => topAt(world, ...at));
      run(1);
      expect(tops()).toEqual([1.5, 6, 0.25, 1, 0.5, 2]);
      world.write(parents[0], Transform3).scale.y = 1;
      run(1);
      expect(tops()).toEqual([0.5, 2, 0.25, 1, 0.5, 2]);
    },
  );

  test('goes by the last rule for each node, and makes a compound under a body', async () => {
    const colliders = [
      { shape: 'hull', tags: ['gate'] },
      { nodes: ['Posts'], shape: 'hull', hidden: true },
      { nodes: ['*left'], shape: 'none' },
    ];
    const { world, spawn, run, floor, at } = studio(await dataOf(gate(), { colliders }));
    const root = spawn(Transform3({ y: 3 }), RigidBody3({ lock: { rotationX: true, rotationZ: true } }));
    const described = ['Sign', 'Post.left', 'Post.right'].map((name) => {
      const node = findInside(world, root, name);
      return [
        world.get(node, Mesh).visible,
        world.find(node, Collider3)?.shape,
        world.find(node, Collider3)?.tags,
      ];
    });
    expect(described).toEqual([
      [true, 'mesh', ['gate']],
      [true, undefined, undefined],
      [false, 'hull', []],
    ]);
    floor();
    run(60);
    expect(at(root).y).toBeCloseTo(2, 1);
  });

  test('says what to cook, and what was meant', async () => {
    const mistakeOf = async (sidecar, fields) => {
      const { world } = studio(await dataOf(gate(), sidecar));
      world.spawn(Transform3, Collider3({ model: thing, ...fields }));
      return thrownBy(() => overlapPoint3(world, Vec3.create())).message;
    };
    expect(await mistakeOf({}, { shape: 'hull' })).toMatch(/"collision": "hull".*collider-not-cooked/);
    expect(await mistakeOf({ collision: 'hull' }, { shape: 'mesh' })).toMatch(
      /"collision": "mesh".*collider-not-cooked/,
    );
    expect(await mistakeOf({ collision: 'hull' }, { shape: 'hull', part: 'Post' })).toMatch(
      /mean "Posts".*node-unknown/,
    );
    await expect(dataOf(gate(), { colliders: [{ nodes: ['Sing'] }] })).rejects.toThrow(
      /^colliders.0.nodes.0.*mean "Sign"/,
    );
  });
});

describe('a convex hull', () => {
  const cornersOf = (points, indices) =>
    indices.map((index) => Vec3.create(...points.slice(3 * index, 3 * index + 3)));

  test('is closed, and has every point behind every face, however many lie in its planes', () => {
    const onGrid = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 90, maxLength: 90 });
    fc.assert(
      fc.property(onGrid, (points) => {
        const indices = convexHull(points);
        const corners = cornersOf(points, indices);
        expect(indices.length / 3).toBe(2 * new Set(indices).size - 4);
        for (let at = 0; at < corners.length; at += 3) {
          const normal = Vec3.cross(
            Vec3.subtract(corners[at + 1], corners[at]),
            Vec3.subtract(corners[at + 2], corners[at]),
          );
          const heights = cornersOf(points, [...Array(30).keys()]).map((point) =>
            Vec3.dot(normal, Vec3.subtract(point, corners[at])),
          );
          expect([Math.max(...heights), Math.min(...heights) < 0]).toEqual([expect.closeTo(0), true]);
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test('stops at a number of corners, and is nothing for a plane', () => {
    expect(new Set(convexHull(shapeGeometry('sphere', 32).positions, 20)).size).toBe(20);
    expect(convexHull(shapeGeometry('plane', 4).positions)).toEqual([]);
  });
});
