import { expect, test } from 'vitest';
import { noise, Random } from '../../../src/core/math/index.ts';
import { thrownBy } from '../../support/errors.ts';

const CASES = ['gradient', 'value'].flatMap((kind) => [1, 2, 3].map((dimensions) => [kind, dimensions]));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function pointsIn(dimensions, count) {
  const random = new Random(dimensions);
  return Array.from({ length: count }, () =>
    Array.from({ length: dimensions }, () => random.range(-5000, 5000)),
  );
}

test.for(CASES)(
  '%s noise in %i dimensions is centred, fills its range and never leaves it',
  ([kind, dimensions]) => {
    const field = noise({ kind });
    const values = pointsIn(dimensions, 5000).map((point) => field(...point));
    expect(Math.abs(mean(values))).toBeLessThan(0.02);
    for (const peak of [Math.max(...values), -Math.min(...values)]) {
      expect(peak).toBeGreaterThan(0.6);
      expect(peak).toBeLessThan(1);
    }
  },
);

test.for(CASES)('%s noise in %i dimensions has no step or crease along any axis', ([kind, dimensions]) => {
  const field = noise({ kind, seed: 3 });
  for (let axis = 0; axis < dimensions; axis++) {
    const along = (i) => field(...[0.1, 0.2, 0.3].slice(0, dimensions).with(axis, i / 200));
    const bends = Array.from(
      { length: 1200 },
      (_, i) => along(i - 601) - 2 * along(i - 600) + along(i - 599),
    );
    expect(Math.max(...bends.map(Math.abs))).toBeLessThan(0.001);
    expect(Math.max(...bends.map(Math.abs))).toBeGreaterThan(0);
  }
});

test('seeds are unrelated, whole coordinates are not all 0, and nothing repeats after 256', () => {
  const [a, b] = [noise({ seed: 1 }), noise({ seed: 2 })];
  const points = pointsIn(2, 3000).map((point) => point.map(Math.round));
  const likeness = (other) => mean(points.map(([x, y]) => a(x, y) * other(x, y)));
  expect(likeness(noise({ seed: '1' }))).toBeGreaterThan(0.05);
  for (const other of [b, (x, y) => a(x + 256, y), (x, y) => a(y, x)])
    expect(Math.abs(likeness(other))).toBeLessThan(0.01);
});

test('octaves add finer detail to the same shape, and frequency stretches it', () => {
  const [plain, rough] = [noise(), noise({ octaves: 2, gain: 0.25, lacunarity: 8 })];
  const detail = (x, y) => 5 * rough(x, y) - 4 * plain(x, y);
  const points = pointsIn(2, 500);
  const slope = (field) => mean(points.map(([x, y]) => Math.abs(field(x + 1e-3, y) - field(x, y))));
  expect(slope(detail) / slope(plain) / 8).toBeCloseTo(1, 0);
  expect(Math.max(...points.map((point) => Math.abs(detail(...point))))).toBeLessThan(1);
  expect(noise({ frequency: 0.25 })(6, 10, 14)).toBe(plain(1.5, 2.5, 3.5));
});

// Worlds that games have generated depend on these.
test('its values are pinned', () => {
  const values = CASES.map(([kind, dimensions]) =>
    noise({ kind, seed: 7, octaves: 3 })(...[12.3, -4.5, 6e7].slice(0, dimensions)),
  );
  expect(values).toMatchInlineSnapshot(`
    [
      0.021828034381889596,
      0.16188651944525453,
      -0.22260346971417402,
      0.31515366629038927,
      0.5099386569089281,
      0.28977786983376425,
    ]
  `);
});

test.for([{ octaves: 0 }, { octaves: 1e9 }, { frequency: 0 }, { gain: NaN }, { kind: 'simplex' }])(
  '%j is refused',
  (options) => expect(thrownBy(() => noise(options)).code).toBe('noise-invalid'),
);
