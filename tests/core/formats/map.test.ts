import { expect, test } from 'vitest';
import { cellAt, cellCenter, decodeChunk, encodeChunk, tileCorner } from '../../../src/core/formats/index.ts';
import { Random } from '../../../src/core/math/index.ts';

test('a chunk comes back as it was, from text that JSON needs no escapes for', () => {
  const random = new Random(1);
  for (const most of [1, 3, 40, 2 ** 30]) {
    const cells = Uint32Array.from({ length: 1024 }, () => Math.floor(random.next() * most));
    const text = encodeChunk(cells);
    expect(JSON.stringify(text)).toBe(`"${text}"`);
    expect(decodeChunk(text)).toEqual(cells);
  }
});

test('a chunk of one tile takes four characters', () => {
  expect(encodeChunk(new Uint32Array(1024).fill(7))).toHaveLength(4);
});

const cell = { cellWidth: 32, cellHeight: 16 };
const staggered = (axis, index, side) => ({
  ...cell,
  orientation: 'hexagonal',
  stagger: { axis, index, side },
});

test.each([
  ['orthogonal', { ...cell, orientation: 'orthogonal' }, { x: 32, y: -32 }],
  ['isometric', { ...cell, orientation: 'isometric', originX: 64 }, { x: 48, y: -32 }],
  ['oblique', { ...cell, orientation: 'oblique', skew: { x: 4, y: -2 } }, { x: 40, y: -34 }],
  ['staggered', staggered('y', 'odd', 0), { x: 48, y: -24 }],
  ['pointy hexagonal', staggered('y', 'even', 8), { x: 32, y: -28 }],
  ['flat hexagonal', staggered('x', 'odd', 16), { x: 24, y: -40 }],
])('on the %s grid, a cell holds the points around its centre', (_, grid, cornerOfSecond) => {
  expect(tileCorner(grid, 1, 1)).toEqual(cornerOfSecond);
  for (const column of [-3, -2, 0, 1]) {
    for (const row of [-3, -2, 0, 1]) {
      const { x, y } = cellCenter(grid, column, row);
      for (const [right, up] of [
        [0, 0],
        [14, 0],
        [-14, 0],
        [0, 7],
        [0, -7],
        [7, 3],
        [-7, -3],
      ])
        expect(cellAt(grid, x + right, y + up)).toEqual({ column, row });
    }
  }
});

test("the corner of a diamond's box belongs to its neighbour", () => {
  expect(cellAt(staggered('y', 'odd', 0), 31, -15)).toEqual({ column: 0, row: 1 });
  expect(cellAt(staggered('y', 'odd', 0), 1, -1)).toEqual({ column: -1, row: -1 });
});
