import { expect, test } from 'vitest';
import { cookPanorama, fromHalf } from './pictures.ts';

test("a cube finer than a mirror needs is sharp down to a mirror's level, and blurred from there", () => {
  const { levels } = cookPanorama(1024, ({ y }) => Array(3).fill(y > 0 ? 1 : 0), 512);
  expect(levels.map(({ length }) => Math.sqrt(length / 24))).toEqual([512, 256, 128, 64, 32, 16, 8]);
  // An eighth of the way down from the middle of the +X face, or the nearest texel to that.
  const leaks = levels.map((level) => {
    const side = Math.sqrt(level.length / 24);
    return fromHalf(level[4 * (Math.floor(0.5625 * side) * side + side / 2)]);
  });
  expect(leaks.slice(0, 2)).toEqual([0, 0]);
  expect(leaks[2]).toBeGreaterThan(0);
  expect(leaks).toEqual(leaks.toSorted((a, b) => a - b));
  // A matte surface tilted down by an angle sees (1 − its sine) / 2 of the upper half.
  expect(leaks[6]).toBeCloseTo((1 - 0.125 / Math.hypot(1, 0.125, 0.125)) / 2, 2);
});
