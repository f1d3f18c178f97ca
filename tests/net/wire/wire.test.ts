import { expect, test } from 'vitest';
import {
  asset,
  blob,
  boolean,
  entity,
  float32,
  integer,
  list,
  map,
  number,
  oneOf,
  optional,
  Random,
  recursive,
  string,
  struct,
  union,
  type Entity,
} from '../../../src/index.ts';
import { assetHandle } from '../../../src/core/assets/index.ts';
import { Intake, type Schema } from '../../../src/core/schema/index.ts';
import { AssetTable, BitReader, BitWriter, codecOf, Malformed } from '../../../src/net/wire/index.ts';

const cart = assetHandle('prefab', 'cart');

test('gives back every number, whatever its size and wherever it starts', () => {
  const random = new Random(1);
  const wholes = [0, 1, 2 ** 15 - 1, 2 ** 31, 2 ** 32, 2 ** 53 - 17];
  for (let i = 0; i < 200; i++) wholes.push(Math.floor(2 ** (random.next() * 52)));
  const numbers = [0, -0, NaN, Infinity, 0.5, 0.1, -40_000, 1e300];
  const writer = new BitWriter();
  for (const [i, whole] of wholes.entries()) {
    writer.uint(whole, i % 5);
    writer.int(-Math.floor(whole / 4) - 1);
    writer.bits(whole, i % 33);
    writer.number(numbers[i % numbers.length]!);
  }
  const reader = new BitReader(writer.finish());
  for (const [i, whole] of wholes.entries()) {
    const read = [reader.uint(i % 5), reader.int(), reader.bits(i % 33), reader.number()];
    expect(read).toEqual([
      whole,
      -Math.floor(whole / 4) - 1,
      whole % 2 ** (i % 33),
      numbers[i % numbers.length],
    ]);
  }
  expect(() => reader.bits(8)).toThrow(expect.any(Malformed));
});

test('copies any range of bits to any place', () => {
  const random = new Random(2);
  const roll = (sides: number) => Math.floor(random.next() * sides);
  const source = new BitWriter();
  const bits = Array.from({ length: 700 }, () => roll(2) === 1);
  for (const bit of bits) source.bool(bit);
  const writer = new BitWriter();
  const expected = Array.from({ length: 100 }, () => {
    const start = roll(100);
    const end = start + roll(roll(2) ? 35 : 600);
    writer.append(source.words, start, end);
    return bits.slice(start, end);
  }).flat();
  const reader = new BitReader(writer.finish());
  expect(expected.findIndex((bit) => reader.bool() !== bit)).toBe(-1);
  expect(writer.length).toBe(expected.length);
});

const Tree = recursive((node) => struct({ children: list(node) }));
const Everything = struct({
  numbers: struct({ a: number(), b: float32(), c: integer() }),
  words: list(string()),
  who: entity(),
  what: asset('prefab'),
  table: map(integer(), optional(boolean())),
  samples: blob(Float32Array),
  effect: union({ none: {}, hit: { power: oneOf(['low', 'mid', 'high']) } }),
  nothings: list(struct({})),
  tree: Tree,
});
const assets = new AssetTable({ assets: { cart: { kind: 'prefab' } as never } });
const references = { idOf: (one: Entity) => one + 1, entityOf: (id: number) => (id - 1) as Entity, assets };
const value = Everything.accept(
  {
    numbers: { a: 0.1, b: 0.1, c: -(2 ** 31) },
    words: ['', 'plain', 'é\ud83d'],
    who: 2 ** 40 + 5,
    what: cart,
    table: [
      [3, null],
      [-1, true],
    ],
    samples: [1.5, -0],
    effect: { kind: 'hit', power: 'high' },
    nothings: [{}, {}],
    tree: { children: [{ children: [{}] }] },
  },
  new Intake('value'),
);
const bytesOf = (schema: Schema<unknown, unknown>, given: unknown) => {
  const writer = new BitWriter();
  codecOf(schema).write(writer, given, references);
  return writer.finish();
};

test('carries every kind of schema exactly', () => {
  expect(codecOf(Everything).read(new BitReader(bytesOf(Everything, value)), references)).toStrictEqual(
    value,
  );
});

test('makes of damaged bytes a value of the right types, or Malformed', () => {
  const random = new Random(2);
  let refused = 0;
  for (let i = 0; i < 1000; i++) {
    const bytes = bytesOf(Everything, value);
    bytes[Math.floor(random.next() * bytes.length)] = random.next() * 256;
    try {
      Everything.accept(
        codecOf(Everything).read(new BitReader(bytes), { ...references, entityOf: () => null }),
        new Intake(''),
      );
    } catch (thrown) {
      expect(thrown).toBeInstanceOf(Malformed);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(50);
});

test('refuses a few bytes that ask for a huge or endless value', () => {
  const huge = new BitWriter();
  huge.uint(2 ** 40, 1);
  for (const schema of [list(struct({})), blob(Float64Array), string()])
    expect(() => codecOf(schema as Schema).read(new BitReader(huge.finish()))).toThrow(expect.any(Malformed));
  const deep = new Uint8Array(2000).fill(0xff);
  expect(() => codecOf(Tree).read(new BitReader(deep))).toThrow(
    expect.objectContaining({ message: 'A value is nested too deep.' }),
  );
});
