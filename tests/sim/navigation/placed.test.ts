import { expect, test } from 'vitest';
import { gridDistance, placeGrid, Rect, Vec2 } from '../../../src/index.ts';
import { codeOf } from '../../support/errors.ts';

const at = (column, row) => ({ column, row });
const cellsOf = ({ width, height, left = 0, top = 0 }) =>
  Array.from({ length: width * height }, (_, nth) => at(left + (nth % width), top + Math.floor(nth / width)));
const STAGGERS = ['x', 'y'].flatMap((axis) => ['odd', 'even'].map((index) => ({ axis, index })));
const HEXAGONS = [undefined, ...STAGGERS].map((stagger) => ({ neighbors: 6, stagger }));

test('a board lies about the origin, with its first row at the top', () => {
  const board = placeGrid({ width: 15, height: 8 }, { cellSize: 56 });
  expect(board.bounds).toEqual({ x: -420, y: -224, width: 840, height: 448 });
  expect(board.centerOf(at(0, 0))).toEqual({ x: -392, y: 196 });
  expect([-420, -420.1].map((x) => board.cellAt({ x, y: 1 }))).toEqual([at(0, 3), at(-1, 3)]);
  expect([at(2, 1), at(15, 0), at(0, -1)].map(board.indexOf)).toEqual([17, undefined, undefined]);
});

test.each([{}, ...HEXAGONS, ...STAGGERS.map((stagger) => ({ stagger }))])(
  'points and cells agree, and the bounds just hold the cells, for %j',
  (form) => {
    const grid = { width: 5, height: 4, left: -3, top: 1, ...form };
    const board = placeGrid(grid, { cellSize: { x: 0.3, y: 0.7 }, center: { x: 10, y: -2 } });
    const centers = cellsOf(grid).map(board.centerOf);
    expect(centers.map(({ x, y }) => board.cellAt({ x: x + 0.07, y: y - 0.17 }))).toEqual(cellsOf(grid));
    const span = Rect.fromPoints(centers);
    expect(board.bounds.width).toBeCloseTo(span.width + 0.3);
    expect(board.bounds.height).toBeCloseTo(span.height + 0.7);
    expect(Vec2.distance(Rect.center(span), { x: 10, y: -2 })).toBeCloseTo(0);
  },
);

test.each(HEXAGONS)(
  "the hexagons that a search takes for neighbours are a cell's size apart, for %j",
  (form) => {
    const grid = { width: 5, height: 5, ...form };
    const { centerOf } = placeGrid(grid, { cellSize: 3 });
    const near = cellsOf(grid).filter((cell) => gridDistance(grid, at(2, 2), cell) === 1);
    expect(near.map((cell) => Vec2.distance(centerOf(cell), centerOf(at(2, 2))))).toEqual(
      Array(6).fill(expect.closeTo(3)),
    );
  },
);

test.each([
  [{ width: 1.5 }, {}],
  [{ neighbors: 5 }, {}],
  [{}, { cellSize: 0 }],
  [{}, { cellSize: '8' }],
  [{}, { center: { x: 1 } }],
  [{}, { size: 8 }],
])('refuses %j with %j', (grid, options) => {
  expect(codeOf(() => placeGrid({ width: 2, height: 2, ...grid }, options))).toBe('grid-invalid');
});
