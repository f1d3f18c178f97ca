import { expect, test } from 'vitest';
import {
  clamp,
  damp,
  degrees,
  ease,
  inverseLerp,
  lerp,
  lerpAngle,
  moveToward,
  PI,
  radians,
  remap,
  smoothstep,
  wrap,
  wrapAngle,
} from '../../../src/core/math/index.ts';

test('interpolation hits both ends exactly, and survives an empty range', () => {
  expect([lerp(1e9, 0.1, 0), lerp(1e9, 0.1, 1), lerp(2, 4, 2)]).toEqual([1e9, 0.1, 6]);
  expect([inverseLerp(2, 6, 3), inverseLerp(2, 2, 3), remap(5, 0, 10, 100, 0)]).toEqual([0.25, 0, 50]);
  expect([-1, 1, 9].map((x) => smoothstep(0, 4, x))).toEqual([0, 0.15625, 1]);
  expect([0, 1].map((x) => smoothstep(1, 1, x))).toEqual([0, 1]);
  expect([-1, 1, 9].map((x) => clamp(x, 0, 2))).toEqual([0, 1, 2]);
});

test('moving toward a target never overshoots', () => {
  expect([moveToward(0, 5, 2), moveToward(0, -5, 2), moveToward(4.9, 5, 2)]).toEqual([2, -2, 5]);
});

test('damping is the same at any frame rate', () => {
  expect(damp(damp(0, 1, 3, 0.5), 1, 3, 0.5)).toBeCloseTo(1 - Math.exp(-3), 14);
});

test('wrapping never gives the upper end', () => {
  expect([-1, 5, 12, -5, -1e-20].map((x) => wrap(x, 0, 5))).toEqual([4, 0, 2, 0, 0]);
  expect([wrap(3, 1, 1), wrapAngle(PI), wrapAngle(0.1)]).toEqual([1, -PI, 0.1]);
});

test('angles blend the short way round', () => {
  expect(degrees(lerpAngle(radians(350), radians(10), 0.5))).toBeCloseTo(360);
  expect([radians(180), degrees(PI / 2)]).toEqual([PI, 90]);
});

test.each(Object.entries(ease))('%s goes from exactly 0 to exactly 1 without a jump', (_, curve) => {
  expect([-1, 0, 1, 2].map(curve)).toEqual([0, 0, 1, 1]);
  const steps = Array.from({ length: 1000 }, (_, i) => Math.abs(curve((i + 1) / 1000) - curve(i / 1000)));
  expect(Math.max(...steps)).toBeLessThan(0.05);
});

test('easing curves have their usual shapes', () => {
  expect([ease.inQuad(0.5), ease.outCubic(0.5), ease.inOutQuart(0.25)]).toEqual([0.25, 0.875, 0.03125]);
  expect(ease.outBack(0.58)).toBeCloseTo(1.1);
  expect(ease.outBounce(0.2)).toBeCloseTo(7.5625 * 0.04);
  expect(ease.outElastic(0.15)).toBeCloseTo(1.353);
});
