import { assetHandle } from '../../../src/core/assets/index.ts';
import { Mat4, Quat } from '../../../src/core/math/index.ts';
import { shapeGeometry } from '../../../src/sim/appearance/index.ts';
import { readNavMesh } from '../../../src/sim/navigation/index.ts';
import { Content } from '../../../src/sim/simulation/index.ts';
import { bakeNavMesh } from '../../../src/tools/bake/nav-mesh.ts';
import { placed } from '../../../src/tools/bake/solids.ts';

export const MESH = assetHandle('navmesh', 'ground');
export const point = (x, z, y = 0) => ({ x, y, z });

export const SETTINGS = {
  radius: 0.4,
  height: 1.8,
  maxSlope: Math.PI / 4,
  stepHeight: 0.3,
  cellSize: 0.2,
  cellHeight: 0.05,
  minArea: 1,
};

/** By its middle on the ground, and the height of its top. `tilt` raises its +X end. */
export function box(x, z, width, depth, { top = 2, height = top, cost = 1, tilt = 0 } = {}) {
  const matrix = Mat4.compose({ x, y: top - height / 2, z }, Quat.fromEuler(0, 0, tilt), {
    x: width,
    y: height,
    z: depth,
  });
  return { triangles: placed(shapeGeometry('box'), matrix), cost };
}

export const floor = (width, depth = width) => box(0, 0, width, depth, { top: 0, height: 0.5 });

export function baked(solids, more = {}, source = 'a1') {
  const settings = { ...SETTINGS, ...more };
  return { settings, source, ...bakeNavMesh(solids, settings) };
}

export const meshOf = (data) => readNavMesh({ read: () => data }, MESH);

export const sourceOf = (data) => ({
  manifest: { assets: { ground: { kind: 'navmesh', data: 'ground.json' } } },
  data: { 'ground.json': JSON.stringify(data) },
});

export const contentOf = (data) => new Content(sourceOf(data));

/** Two rooms of 10 by 12 about the origin, with a door 2 wide between them at z = 3, and a pillar in each. */
export const ROOMS = [
  floor(20, 12),
  box(0, -2, 0.4, 8),
  box(0, 5, 0.4, 2),
  box(-5, 0, 2, 2),
  box(5, 2, 1, 1),
];
