import acos from '@stdlib/math-base-special-acos';
import acosh from '@stdlib/math-base-special-acosh';
import asin from '@stdlib/math-base-special-asin';
import asinh from '@stdlib/math-base-special-asinh';
import atan from '@stdlib/math-base-special-atan';
import atan2 from '@stdlib/math-base-special-atan2';
import atanh from '@stdlib/math-base-special-atanh';
import cbrt from '@stdlib/math-base-special-cbrt';
import cos from '@stdlib/math-base-special-cos';
import cosh from '@stdlib/math-base-special-cosh';
import exp from '@stdlib/math-base-special-exp';
import expm1 from '@stdlib/math-base-special-expm1';
import hypot from '@stdlib/math-base-special-hypot';
import ln from '@stdlib/math-base-special-ln';
import log10 from '@stdlib/math-base-special-log10';
import log1p from '@stdlib/math-base-special-log1p';
import log2 from '@stdlib/math-base-special-log2';
import pow from '@stdlib/math-base-special-pow';
import sin from '@stdlib/math-base-special-sin';
import sinh from '@stdlib/math-base-special-sinh';
import tan from '@stdlib/math-base-special-tan';
import tanh from '@stdlib/math-base-special-tanh';
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import * as math from '../../../src/core/math/index.ts';

const references = {
  acos,
  acosh,
  asin,
  asinh,
  atan,
  atan2,
  atanh,
  cbrt,
  cos,
  cosh,
  exp,
  expm1,
  hypot,
  log: ln,
  log10,
  log1p,
  log2,
  pow,
  sin,
  sinh,
  tan,
  tanh,
};
// Both sides round, and the references for these are themselves up to two places off.
const LOOSER = new Set(['acosh', 'asinh', 'atanh', 'cosh', 'hypot', 'log10', 'sinh', 'tanh']);

const doubles = new Float64Array(2);
const words = new Uint32Array(doubles.buffer);
const integers = new BigInt64Array(doubles.buffer);

function placesApart(a, b) {
  if (Number.isNaN(a) || Number.isNaN(b)) return Object.is(a, b) ? 0 : Infinity;
  doubles.set([a, b]);
  return Math.abs(Number(integers[0] - integers[1]));
}

/** Arguments from every binade, and densely from the ranges that games use. */
function argumentsFor(name) {
  const random = new math.Random(1, name);
  const draw = (kind) => {
    if (kind < 3) return (random.range(-1, 1) + random.next() / 0x100000000) * [1, 8, 720][kind];
    words.set([random.uint32(), random.uint32()]);
    return doubles[0];
  };
  return Array.from({ length: 8000 }, (_, i) =>
    [draw(i & 3), draw((i >> 2) & 3)].slice(0, Math[name].length),
  );
}

const EDGES = [0, 0.5, 1, 2, 3, 5e-324, 1e-200, 1e200, Number.MAX_VALUE, 711, 746, Infinity]
  .flatMap((x) => [x, -x])
  .concat(NaN);

describe.each(Object.keys(references))('%s', (name) => {
  const limit = LOOSER.has(name) ? 2 : 1;

  test('agrees with an independent implementation', () => {
    const differs = (reference) => (args) => placesApart(math[name](...args), reference(...args)) > limit;
    // The reference overflows early or loses a sign for a few extreme arguments. Math settles those.
    const wrong = argumentsFor(name).filter(differs(references[name])).filter(differs(Math[name]));
    expect(wrong.slice(0, 3)).toEqual([]);
  });

  test('has the special cases of Math', () => {
    const cases = EDGES.flatMap((x) => (Math[name].length === 2 ? EDGES.map((y) => [x, y]) : [[x]]));
    const wrong = cases.filter((args) => {
      const expected = Math[name](...args);
      const exact = expected === 0 || !Number.isFinite(expected);
      return placesApart(math[name](...args), expected) > (exact ? 0 : limit);
    });
    expect(wrong).toEqual([]);
  });
});

test('angles next to a multiple of a quarter turn keep their precision', () => {
  const angles = Array.from({ length: 3000 }, (_, i) => (i < 2000 ? i : i * i * i) * (Math.PI / 2));
  // The double that lies closest of all to such a multiple.
  angles.push(5.319372648326541e255);
  for (const name of ['sin', 'cos', 'tan']) {
    expect(angles.filter((x) => placesApart(math[name](x), references[name](x)) > 1)).toEqual([]);
  }
});

test('huge powers of a base near 1 keep their precision', () => {
  const random = new math.Random(2);
  for (let i = 0; i < 500; i++) {
    const numerator = random.integer(724, 1448);
    const exponent = random.integer(500, 2000);
    const exact = BigInt(numerator) ** BigInt(exponent);
    const shift = exact.toString(2).length - 200;
    const expected = Number(exact >> BigInt(shift)) * 2 ** -200 * 2 ** (shift + 200 - 10 * exponent);
    expect(placesApart(math.pow(numerator / 1024, exponent), expected)).toBeLessThanOrEqual(1);
  }
});

test('a result that a double can hold is exact', () => {
  for (let n = -1074, power = 5e-324; n <= 1023; n++, power *= 2) {
    expect([math.pow(2, n), math.log2(power)]).toEqual([power, n]);
  }
  for (let n = -300; n <= 300; n++) expect(math.log10(Number(`1e${n}`))).toBe(n);
  for (let n = 0; n <= 22; n++) expect(math.pow(10, n)).toBe(Number(`1e${n}`));
  for (let base = 2; base < 300; base++) {
    for (let n = 1, power = base; Number.isSafeInteger(power); n++, power *= base)
      expect(math.pow(base, n)).toBe(power);
    expect([math.cbrt(-base * base * base), math.pow(base * base, 1.5)]).toEqual([-base, base * base * base]);
  }
  expect([
    math.exp(1),
    math.log(Math.E),
    math.sin(math.PI / 2),
    math.cos(math.PI),
    math.hypot(2, 3, 6),
  ]).toEqual([Math.E, 1, 1, -1, 7]);
});

test('no result changes, since recorded games depend on every bit', () => {
  const hash = createHash('sha256');
  for (const name of Object.keys(references))
    hash.update(
      argumentsFor(name)
        .map((args) => math[name](...args))
        .join(),
    );
  expect(hash.digest('hex').slice(0, 16)).toMatchInlineSnapshot(`"996692b1b1030d17"`);
});
