import { growthOf, workOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { PointLight } from '../../../src/index.ts';
import { at, eye, rig, v } from './rig.ts';

function frameOf(count, z) {
  const { world, frame } = rig();
  const camera = eye(v(), v(0, 0, -1));
  for (let nth = 0; nth < count; nth++)
    world.spawn(at(nth % 16, (nth >> 4) % 16, z), PointLight({ range: 3 }));
  frame(camera);
  return () => frame(camera);
}

test.each([
  ['in sight', 64, -40],
  ['past the limit', 300, -40],
  ['out of sight', 300, 40],
])('the work for lamps %s grows in step with them', async (_, size, z) => {
  expect(await growthOf(size, (count) => frameOf(count, z))).toBeLessThan(4.4);
});

test('a still lamp out of sight costs less than a quarter of one in sight', async () => {
  expect((await workOf(frameOf(256, 40))) / (await workOf(frameOf(256, -40)))).toBeLessThan(0.25);
});
