import { expect, test } from 'vitest';
import { indicesInSight } from '../../../src/tools/editor/page/keyframes/in-sight.ts';
import { tellingChanges } from '../../../src/tools/editor/page/play/lanes.tsx';

test('keys that are out of sight or under another are left out, but for a selected one', () => {
  const items = [0, 1, 1.01, 1.02, 1.03, 2, 2, 9].map((time) => ({ time }));
  expect(indicesInSight(items, [0.5, 5], 100, (index) => index === 3)).toEqual([1, 3, 5, 6]);
  expect(indicesInSight(items, [0.5, 5], 1000, () => false)).toEqual([1, 2, 3, 4, 5, 6]);
});

test("a plot keeps each column's ends and extremes, and its gaps", () => {
  const values = [5, 6, 9, 6, 1, 4, 5, undefined, 3, 3, 2, 7];
  const positions = values.map((_, at) => at);
  const kept = tellingChanges({ positions, values }, 0, 11, (at) => Math.floor(at / 11));
  expect(kept).toEqual([0, 2, 4, 6, 7, 8, 10, 11]);
});
