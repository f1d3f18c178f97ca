import { expect, test } from 'vitest';
import { Random, Vec2, Vec3 } from '../../../src/core/math/index.ts';

const draws = (random, count = 4) => Array.from({ length: count }, () => random.uint32());

function mean(sample) {
  const random = new Random('statistics');
  let sum = 0;
  for (let i = 0; i < 20_000; i++) sum += Number(sample(random, i));
  return sum / 20_000;
}

test('no sequence changes, since recorded games depend on it', () => {
  const random = new Random(1, 'loot');
  expect(
    JSON.stringify([
      draws(random),
      random.next(),
      random.integer(1, 1000),
      random.shuffle([1, 2, 3, 4, 5]),
      random.weighted('abc', [1, 2, 3]),
      random.normal(),
      random.direction2().x,
      random.inSphere().z,
    ]),
  ).toMatchInlineSnapshot(
    `"[[2229788588,2903927349,3056453207,1821413302],0.2581165167503059,930,[1,2,4,3,5],"a",0.8655672063700404,0.2383495951115623,-0.298214771784842]"`,
  );
});

test('copying the state repeats what follows', () => {
  const random = new Random(5);
  random.normal();
  const twin = new Random('other');
  twin.state.set(random.state);
  expect([twin.normal(), ...draws(twin)]).toEqual([random.normal(), ...draws(random)]);
});

test('a number seeds as its text does, and every other seed or stream is its own', () => {
  expect(draws(new Random(7))).toEqual(draws(new Random('7')));
  const seeds = [[0], [0.5], [2 ** 32], [''], ['ab', 'c'], ['a', 'bc'], ['abc'], ['', 'abc']];
  expect(new Set(seeds.map((seed) => new Random(...seed).uint32())).size).toBe(seeds.length);
});

test('neighbouring seeds and streams are uncorrelated from the first draw', () => {
  expect(mean((_, i) => new Random(i).chance(0.5) === new Random(i + 1).chance(0.5))).toBeCloseTo(0.5, 1.6);
  expect(mean((_, i) => new Random(i, 'a').chance(0.5) === new Random(i, 'b').chance(0.5))).toBeCloseTo(
    0.5,
    1.6,
  );
});

test('integers include both ends', () => {
  const random = new Random(1);
  expect(new Set(Array.from({ length: 100 }, () => random.integer(-1, 1)))).toEqual(new Set([-1, 0, 1]));
});

test.each([2 ** 30, 2 ** 51])(
  'integers are unbiased where a remainder would double the first %d',
  (third) => {
    expect(mean((random) => random.integer(0, 3 * third - 1) < third)).toBeCloseTo(1 / 3, 1.6);
  },
);

test.each([
  ['range', (random) => random.range(2, 3), 2.5],
  ['chance', (random) => random.chance(0.2), 0.2],
  ['pick', (random) => random.pick([0, 0, 1]), 1 / 3],
  ['weighted by a list', (random) => random.weighted([1, 100, 0], [1, 0, 3]), 0.25],
  ['weighted by a function', (random) => random.weighted([1, 2, 7], (item) => item) === 2, 0.2],
  ['shuffle', (random) => random.shuffle([0, 1, 2]).join('') === '012', 1 / 6],
  ['normal', (random) => Math.abs(random.normal(5, 2) - 5) < 2, 0.6827],
  ['direction2', (random) => random.direction2().x > 0.5, 1 / 3],
  ['direction3', (random) => random.direction3().x > 0.5, 1 / 4],
  ['inCircle', (random) => Vec2.length(random.inCircle(2)) < 1, 1 / 4],
  ['inSphere', (random) => Vec3.length(random.inSphere(2)) < 1, 1 / 8],
])('%s has the right distribution', (_, sample, expected) => {
  expect(mean(sample)).toBeCloseTo(expected, 1.6);
});

test('impossible draws are refused', () => {
  const random = new Random(1);
  for (const [min, max] of [
    [2, 1],
    [0, 1.5],
    [0, NaN],
    [-(2 ** 52), 2 ** 52],
  ])
    expect(() => random.integer(min, max)).toThrow('random-range-invalid');
  expect(() => random.pick([])).toThrow('random-choice-empty');
  expect(() => random.weighted('a', [0])).toThrow('random-choice-empty');
  for (const weights of [[1], [1, -1], [1, NaN]])
    expect(() => random.weighted('ab', weights)).toThrow('random-weight-invalid');
});
