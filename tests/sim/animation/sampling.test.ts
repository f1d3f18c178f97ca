import { expect, test } from 'vitest';
import { sampleTrack } from '../../../src/sim/animation/index.ts';

function valueAt(time, track) {
  const out = [];
  sampleTrack({ property: 'weights', interpolation: 'linear', ...track }, time, out);
  return out.map((value) => Math.round(value * 1e9) / 1e9 + 0);
}

const ramp = { times: [1, 2, 2, 4], values: [10, 20, 0, 8] };

test.each([
  [0, 10, 10],
  [1.5, 15, 10],
  [2, 0, 0],
  [3, 4, 0],
  [9, 8, 8],
  [NaN, 10, 10],
])('at %d s a linear track gives %d, and a stepped one %d', (time, linear, stepped) => {
  expect([valueAt(time, ramp), valueAt(time, { ...ramp, interpolation: 'step' })]).toEqual([
    [linear],
    [stepped],
  ]);
});

test('a cubic track follows the cubic that has its values and slopes', () => {
  // t³ and its slope, at 1 and 3. The outer tangents are never read.
  const track = { interpolation: 'cubic', times: [1, 3], values: [99, 1, 3, 27, 27, 99] };
  expect([0, 1.5, 2, 2.5, 5].flatMap((time) => valueAt(time, track))).toEqual([1, 3.375, 8, 15.625, 27]);
});

test('a rotation turns the short way at a steady speed, from keys of any length', () => {
  const track = {
    property: 'rotation',
    times: [0, 1],
    values: [0, 0, 0, 2, 0, -Math.sin(1), 0, -Math.cos(1)],
  };
  const [, y, , w] = valueAt(0.25, track);
  expect(y).toBeCloseTo(Math.sin(0.25), 8);
  expect(w).toBeCloseTo(Math.cos(0.25), 8);
});

test('a cubic rotation has length 1', () => {
  const values = [0, 0, 0, 0, 0, 0, 0, 1, 3, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];
  const turn = valueAt(0.3, { property: 'rotation', interpolation: 'cubic', times: [0, 1], values });
  expect(Math.hypot(...turn)).toBeCloseTo(1, 8);
});

test('it writes only from where it is asked to', () => {
  const out = new Float64Array(5);
  sampleTrack({ property: 'scale', interpolation: 'linear', times: [0], values: [1, 2, 3] }, 7, out, 1);
  expect([...out]).toEqual([0, 1, 2, 3, 0]);
});
