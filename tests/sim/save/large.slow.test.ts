import { expect, test } from 'vitest';
import { blob, Random, resource, rules, Sprite, Transform2, World } from '../../../src/index.ts';
import { SaveFile, writeSave } from '../../../src/sim/save/index.ts';

const Terrain = resource('Terrain', { cells: blob(Uint8Array) });
const project = { id: 'large', tickRate: 60, rules: rules({}) };

/** The size of its save, which must load as it was. */
function savedSize(world) {
  const bytes = writeSave(world, project, { tick: 0, time: 0, summary: null });
  const loaded = new World();
  loaded.restore(new SaveFile(bytes, project, 'The save').revive().snapshot);
  expect(loaded.hash()).toBe(world.hash());
  return bytes.length;
}

test('100,000 sprites take little more than their positions', () => {
  const [world, random] = [new World(), new Random(1)];
  for (let i = 0; i < 100_000; i++) world.spawn(Transform2({ x: random.next(), y: random.next() }), Sprite);
  expect(savedSize(world)).toBeLessThan(100_000 * 16);
});

test('a 4 MB blob takes its own size at most, and far less if it is orderly', () => {
  const [world, random] = [new World(), new Random(1)];
  world.write(Terrain).cells = new Uint8Array(4e6).map(() => random.next() * 256);
  expect(savedSize(world)).toBeLessThan(4.01e6);
  world.write(Terrain).cells = new Uint8Array(4e6).map((_, i) => i >> 10);
  expect(savedSize(world)).toBeLessThan(1e5);
});
