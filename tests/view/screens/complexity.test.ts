import { growthOf, workOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { childOf, DrawGroup, Random, Shape, Sprite, Transform2, write } from '../../../src/index.ts';
import { at, recorded } from './recorded.ts';

/** A tick in which everything moves, and a frame, for that many sprites that `add` has added to. */
function frameOf(size, add = () => []) {
  const { world, image, game, eachTick } = recorded();
  const random = new Random(1);
  let last = world.spawn(Transform2);
  for (let i = 0; i < size; i++)
    last = world.spawn(Transform2, Sprite({ image }), ...add({ i, last, random, image }));
  eachTick((rules) => rules.columns([write(Transform2)], () => {}));
  game.draw();
  const run = () => {
    game.step();
    game.draw(0.5);
  };
  return Object.assign(run, { world });
}

test.each([
  ['posing lone sprites', undefined],
  ['posing one chain', ({ last }) => [childOf(last)]],
  ['culling', ({ i }) => [at(i % 2 ? 0 : 500 + i, 0)]],
  [
    'sorting',
    ({ random, image }) => [
      at(0, random.range(-50, 50)),
      Sprite({ image, ySort: true, layer: Math.floor(random.range(0, 99)) }),
    ],
  ],
  ['nesting groups', ({ last }) => [childOf(last), DrawGroup]],
])('the work of %s grows in step with the world', async (_, add) => {
  expect(await growthOf(1000, (size) => frameOf(size, add))).toBeLessThan(4.4);
});

test('a child and a shape add nothing to the work of the other sprites', async () => {
  const [plain, mixed] = [frameOf(4000), frameOf(4000)];
  mixed.world.spawn(Shape, childOf(mixed.world.first([Sprite])));
  mixed();
  plain();
  expect((await workOf(mixed)) / (await workOf(plain))).toBeLessThan(1.2);
});
