import { describe, expect, it } from 'vitest';
import { Mat4, Random, Vec3 } from '../../../src/core/math/index.ts';
import {
  CASTS_SHADOWS,
  FRONTS_ONLY,
  integersOf,
  MapReader,
  MOST_DEPTH,
  poseOf,
  RayCaster,
  RaySceneBuilder,
  sceneArrays,
  SEEN,
  shareScene,
} from '../../../src/core/rays/index.ts';
import { Ray3 } from '../../../src/core/spatial/index.ts';
import { shapeGeometry } from '../../../src/sim/appearance/index.ts';
import { geometryOf } from '../../../src/view/geometry/index.ts';
import { imageOf, mapOf, placed, sceneOf, shape } from './support.ts';

const triple = (random, least, most) => [0, 1, 2].map(() => random.range(least, most));
const cast = (caster, { origin: o, direction: d }, ...more) =>
  caster.nearest(o.x, o.y, o.z, d.x, d.y, d.z, ...more) ? caster.distance : Infinity;
const down = (x = 0, y = 0) => Ray3.create({ x, y, z: 5 }, { x: 0, y: 0, z: -1 });

function soup(random, count) {
  const corners = Array.from({ length: count }, () => {
    const [centre, size] = [triple(random, -1, 1), random.range(0, 1) ** 3];
    return [0, 1, 2].flatMap(() => centre.map((part) => part + random.range(-size, size)));
  });
  return Float32Array.from(corners.flat());
}

/** Holds a caster to trying every triangle. Each mesh has its positions, unindexed, and a matrix. */
function expectSameHits(caster, meshes, random) {
  const triangles = meshes.flatMap(({ positions, matrix }, instance) =>
    Array.from({ length: positions.length / 9 }, (_, triangle) => ({
      at: { instance, triangle },
      corners: [0, 3, 6].map((at) =>
        Mat4.transformPoint(
          matrix,
          Vec3.create(...positions.subarray(triangle * 9 + at, triangle * 9 + at + 3)),
        ),
      ),
    })),
  );
  let hits = 0;
  for (let nth = 0; nth < 300; nth++) {
    const along = triple(random, -1, 1).map((part, axis) => (nth % 4 === axis ? 0 : part));
    const ray = Ray3.create(Vec3.create(...triple(random, -1.5, 1.5)), Vec3.create(...along));
    const distances = triangles.map(({ corners }) => Ray3.castTriangle(ray, ...corners));
    const least = Math.min(...distances);
    const found = cast(caster, ray);
    if (least === Infinity) expect(found).toBe(least);
    else {
      hits++;
      expect(found).toBeCloseTo(least, 3);
      const at = { instance: caster.instance, triangle: caster.scene.order[caster.triangle] };
      expect(at).toEqual(triangles[distances.indexOf(least)].at);
    }
    const { origin: o, direction: d } = ray;
    expect(caster.blocked(o.x, o.y, o.z, d.x, d.y, d.z, 0.7)).toBe(least < 0.7);
  }
  expect(hits).toBeGreaterThan(40);
}

describe('a ray', () => {
  it('finds what trying every triangle finds, among turned, stretched and mirrored instances', () => {
    const random = new Random(1);
    const kinds = [1, 7, 150].map((count) => soup(random, count));
    const geometries = kinds.map((positions) => geometryOf({ positions }, ''));
    const meshes = Array.from({ length: 12 }, (_, nth) => ({
      positions: kinds[nth % 3],
      geometry: geometries[nth % 3],
      matrix: placed(
        triple(random, -1, 1),
        [random.range(0.3, 2), nth % 2 ? -1 : 1, 0.7],
        triple(random, -3, 3),
      ),
    }));
    expectSameHits(new RayCaster(sceneOf(meshes)), meshes, random);
  });

  it('finds the same in a mesh whose vertices have moved', () => {
    const random = new Random(2);
    const [before, positions] = [soup(random, 300), soup(random, 300)];
    const geometry = poseOf(geometryOf({ positions: before }, ''), geometryOf({ positions }, '').vertices);
    expectSameHits(new RayCaster(sceneOf([{ geometry }])), [{ positions, matrix: placed() }], random);
  });

  it('never slips out of a closed mesh, through a corner or an edge', () => {
    for (const name of ['box', 'cylinder']) {
      const caster = new RayCaster(sceneOf([shape(name), shape('box', {}, [9, 9, 9])]));
      const { positions, indices } = shapeGeometry(name);
      const pointOf = (at) =>
        Vec3.create(...positions.slice(indices[at] * 3, indices[at] * 3 + 3).map(Math.fround));
      for (let at = 1; at < indices.length; at++)
        for (const share of [0, 0.5])
          expect(
            cast(
              caster,
              Ray3.create(Vec3.create(), Vec3.lerp(pointOf(at), pointOf(at - 1), share * +(at % 3 > 0))),
            ),
          ).toBeLessThan(1);
    }
  });

  it('heeds its mask, layers and reach, and the sides of a mesh', () => {
    const quad = (z, more, material, turn) => ({
      ...shape('quad', material, [0, 0, z], [1, 1, 1], turn),
      ...more,
    });
    const behind = [0, Math.PI, 0];
    const caster = new RayCaster(
      sceneOf([
        quad(4, { flags: CASTS_SHADOWS }),
        quad(3, {}, {}, behind),
        quad(2, {}, { doubleSided: true }, behind),
        quad(1, { layers: 2 }),
      ]),
    );
    expect([CASTS_SHADOWS, SEEN, SEEN | FRONTS_ONLY].map((mask) => cast(caster, down(), 9, mask))).toEqual([
      1, 2, 3,
    ]);
    expect([caster.isBack, caster.faceNormal(Vec3.create()).z, caster.point(Vec3.create()).z]).toEqual([
      true,
      -1,
      2,
    ]);
    caster.layers = 2;
    expect([cast(caster, down()), cast(caster, down(), 3.9)]).toEqual([4, Infinity]);
  });

  it('sees the front of a mirrored mesh where the renderer does', () => {
    const caster = new RayCaster(sceneOf([shape('box', {}, [0, 0, 0], [-1, 1, 1])]));
    expect([cast(caster, down()), caster.isBack, caster.faceNormal(Vec3.create()).z]).toEqual([
      4.5,
      false,
      1,
    ]);
  });

  it('misses an empty scene, and what is flat, lost or made of lines', () => {
    const lines = { geometry: geometryOf({ positions: [0, 0, 0, 0, 0, 1], topology: 'lines' }, '') };
    const scene = sceneOf([shape('box', {}, [0, 0, 0], [1, 0, 1]), shape('box', {}, [NaN, 0, 0]), lines]);
    expect([scene.instances.length, cast(new RayCaster(scene), down())]).toEqual([0, Infinity]);
  });
});

describe('a tree', () => {
  it.each([
    ['all alike', () => 1],
    ['each far larger than the last', (nth) => 1.4 ** (nth % 200) * 1e-20],
  ])('keeps within its depth, for triangles that are %s', (_, sizeOf) => {
    const positions = Array.from({ length: 2000 }, (__, nth) =>
      [1, 0, 0, 2, 0, 0, 1, 1, 0].map((part) => part * sizeOf(nth)),
    );
    const scene = sceneOf([{ geometry: geometryOf({ positions: positions.flat() }, '') }]);
    const children = integersOf(scene.nodes);
    const depthOf = (node) =>
      node < 0 ? 0 : 1 + Math.max(depthOf(children[node * 16 + 3]), depthOf(children[node * 16 + 7]));
    expect(depthOf(0)).toBeLessThanOrEqual(MOST_DEPTH);
    expect(cast(new RayCaster(scene), down(1.1, 0.1))).toBeCloseTo(5);
  });
});

describe('a cut-out', () => {
  const leaf = imageOf(128, 100, (x, y) => {
    const reach = 35 + 10 * Math.sin(5 * Math.atan2(y - 50, x - 64));
    return [0, 255, 0, Math.round(255 * Math.min(Math.max(reach - Math.hypot(x - 64, y - 50), 0), 1))];
  });

  it.each([
    ['plain', {}, 0.1],
    ['nearest', { filter: 'nearest' }, 0.1],
    ['clamped', { wrap: 'clamp-to-edge', transform: [2, 0, 0, 2, -0.5, -0.5] }, 0.1],
    ['tiled and turned', { transform: [1.5, 0.7, -0.7, 1.5, -3.2, 0.1] }, 0.3],
    ['mirrored', { wrap: 'mirror-repeat', transform: [-2, 0, 0, 1.3, 0.3, -0.4] }, 0.3],
  ])('is hit just where its map is solid, and seldom reads it: %s', (_, reading, mostRead) => {
    const material = {
      alphaMode: 'mask',
      alphaCutoff: 0.4,
      baseColor: [1, 1, 1, 0.9],
      maps: { baseColor: mapOf(leaf, reading) },
    };
    // The first shifts where the second's cells and triangles lie.
    const other = shape('box', { ...material, alphaCutoff: 0.7 }, [9, 0, 0]);
    const caster = new RayCaster(sceneOf([other, shape('quad', material)]));
    const whole = new RayCaster(
      sceneOf([shape('quad', { ...material, alphaMode: 'blend', baseColor: [1, 1, 1, 0.9] })]),
    );
    const solid = new RayCaster(sceneOf([shape('quad')]));
    const maps = new MapReader(whole.scene);
    const random = new Random(3);
    const counts = { hits: 0, wrong: 0 };
    for (let nth = 0; nth < 20_000; nth++) {
      const ray = down(random.range(-0.5, 0.5), random.range(-0.5, 0.5));
      cast(solid, ray);
      maps.moveTo(solid.triangle, solid.u, solid.v);
      const isHit = cast(caster, ray) < Infinity;
      counts.hits += isHit;
      counts.wrong += isHit !== maps.alphaOf(0) >= 0.4;
    }
    expect(counts.wrong).toBe(0);
    expect(counts.hits).toBeGreaterThan(1000);
    expect(caster.textureReads / caster.cutOutHits).toBeLessThan(mostRead);
  });

  it('follows vertex alpha, and lets a ray on to the rest of its own mesh', () => {
    const layer = (z) => [-1, -1, z, 1, -1, z, 0, 1, z];
    const colors = [0, 0, 1, 1, 1, 1].flatMap((alpha) => [1, 1, 1, alpha]);
    const geometry = geometryOf({ positions: [...layer(1), ...layer(0)], colors }, '');
    const caster = new RayCaster(sceneOf([{ geometry, material: { alphaMode: 'mask' } }]));
    expect([0.01, -0.01].map((y) => cast(caster, down(0, y)))).toEqual([4, 5]);
  });
});

describe('a builder', () => {
  const differing = (a, b) => Object.keys(a).filter((name) => a[name] !== b[name]);

  it('makes only the arrays that a change touches', () => {
    const builder = new RaySceneBuilder();
    const maps = { baseColor: mapOf(imageOf(2, 2, (x) => [0, 0, 0, 255 * x])) };
    const instances = (x, roughness) => [
      shape('torus', { roughness }, [x, 0, 0]),
      shape('quad', { alphaMode: 'mask', maps }),
    ];
    const first = builder.build({ instances: instances(0, 1) });
    expect(builder.build({ instances: instances(0, 1) })).toBe(first);
    const moved = builder.build({ instances: instances(1, 1) });
    expect(differing(first, moved)).toEqual(['instances', 'top', 'bounds']);
    const rough = builder.build({ instances: instances(1, 0) });
    expect(differing(moved, rough)).toEqual(['materials']);
    const lights = [{ kind: 'lamp', position: Vec3.create(), color: Vec3.create(1, 1, 1) }];
    expect(differing(rough, builder.relight({ lights }))).toEqual(['lights']);
  });

  it('gives scenes that survive a trip to a worker, in shared memory', () => {
    const scene = sceneOf([shape('sphere'), shape('box', {}, [3, 0, 0])]);
    const shared = structuredClone(shareScene(scene));
    expect(shared.nodes.buffer).toBeInstanceOf(SharedArrayBuffer);
    const words = (one) => sceneArrays(one).map((array) => integersOf(array).join());
    expect(words(shared)).toEqual(words(scene));
    expect(cast(new RayCaster(shared), down(3))).toBe(4.5);
  });
});
