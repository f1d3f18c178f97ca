import { growthOf, workOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import {
  fieldOfView,
  findPath,
  floodFill,
  flowField,
  NavAgent,
  navigate,
  prepareGrid,
} from '../../../src/sim/navigation/index.ts';
import { originOf, rules, Simulation } from '../../../src/sim/simulation/index.ts';
import { Transform3 } from '../../../src/sim/transform/index.ts';
import { contentOf, MESH, meshOf, point, SETTINGS } from './course.ts';

const CORNER = { column: 0, row: 0 };

/** Rooms of 8 by 8, with doors in different places. */
function roomsOf(count) {
  const side = Math.sqrt(count);
  const isWall = (along, across) =>
    along % 8 === 7 && across % 8 !== (3 * (along >> 3) + 5 * (across >> 3)) % 7;
  const cells = Uint8Array.from({ length: count }, (_, i) => {
    const [x, y] = [i % side, Math.floor(i / side)];
    return Number(isWall(x, y) || isWall(y, x));
  });
  return { width: side, height: side, cells, neighbors: 8 };
}

/** Open ground, in squares of 2 m. */
function pavingOf(count) {
  const side = Math.sqrt(count);
  const vertices = Array.from({ length: (side + 1) ** 2 }, (_, i) => [
    2 * (i % (side + 1)),
    0,
    2 * Math.floor(i / (side + 1)),
  ]);
  const polygons = Array.from({ length: count }, (_, i) => {
    const a = i + Math.floor(i / side);
    const [b, c, d] = [a + 1, a + side + 2, a + side + 1];
    return { corners: [a, b, c, d], cost: 1, floor: [a, b, c, a, c, d] };
  });
  return { settings: SETTINGS, source: 'c3', vertices, polygons };
}

test.each([
  ['flood fills', (grid) => floodFill(grid, CORNER)],
  ['flow fields', (grid) => flowField(grid, CORNER)],
  ['searches that fail', (grid) => findPath(grid, CORNER, { column: -1, row: 0 }, { nearest: true })],
  ['fields of view', (grid) => fieldOfView({ ...grid, costs: [1, 1] }, CORNER, Infinity, () => {})],
  ['preparing', prepareGrid],
])('%s grow with the cells', async (_, run) => {
  const growth = await growthOf(48 * 48, (count) => {
    const grid = roomsOf(count);
    return () => run(grid);
  });
  expect(growth).toBeLessThan(5);
});

test('a path over open ground costs its length, and a prepared grid saves most of the work among walls', async () => {
  const growth = await growthOf(50, (side) => {
    const grid = { width: side, height: side, cells: new Uint8Array(side * side), neighbors: 8 };
    return () => findPath(grid, CORNER, { column: side - 1, row: side / 2 });
  });
  expect(growth).toBeLessThan(4.5);
  const [grid, goal] = [roomsOf(96 * 96), { column: 90, row: 65 }];
  const prepared = prepareGrid(grid);
  expect(
    (await workOf(() => findPath(grid, CORNER, goal))) /
      (await workOf(() => prepared.findPath(CORNER, goal))),
  ).toBeGreaterThan(10);
});

test("the nearest point doesn't cost more on a larger mesh", async () => {
  const growth = await growthOf(100, (count) => {
    const mesh = meshOf(pavingOf(count));
    return () => mesh.nearest(point(9, 9));
  });
  expect(growth).toBeLessThan(1.5);
});

test.each([
  ['spread out', 2],
  ['in a heap', 0],
])('a tick grows with the agents, %s', async (_, pitch) => {
  const growth = await growthOf(64, (count) => {
    const game = rules({ systems: [navigate] });
    const simulation = new Simulation(game, originOf(game), { content: contentOf(pavingOf(400)) });
    for (let i = 0; i < count; i++) {
      const [x, z] = [1 + pitch * (i % Math.sqrt(count)), 1 + pitch * Math.floor(i / Math.sqrt(count))];
      simulation.world.spawn(Transform3({ x, z }), NavAgent({ mesh: MESH, destination: point(x + 0.9, z) }));
    }
    return () => simulation.step();
  });
  expect(growth).toBeLessThan(4.7);
});

test('a path over many small polygons is straight', () => {
  expect(meshOf(pavingOf(400)).findPath(point(0.3, 1.1), point(38.2, 17.7)).points).toHaveLength(2);
});
