import { expect, test, vi } from 'vitest';
import { childOf, kindsSoFar, World } from '../../../src/core/ecs/index.ts';
import { createLog, memorySink } from '../../../src/core/log/index.ts';
import { Model } from '../../../src/sim/appearance/index.ts';
import { Transform3 } from '../../../src/sim/transform/index.ts';
import { loadAnimation, Places } from '../../../src/view/posing/index.ts';
import { arm } from './models.ts';

test("clips' code isn't loaded until the game has an Animator, however late that is", async () => {
  const { handle, model, data } = arm();
  const world = new World();
  const log = createLog({ sink: memorySink() });
  const places = new Places(world, true, {
    model: () => model,
    read: () => data,
    tickRate: 60,
    tick: () => 0,
    log,
  });
  const root = world.spawn(Transform3);
  const hand = world.spawn(Transform3, childOf(root));
  world.add(root, Model({ model: handle, nodes: [null, hand] }));
  const height = () => {
    places.sync();
    return places.matrixOf(hand)[13];
  };
  await loadAnimation();
  expect([height(), kindsSoFar()('Animator')]).toEqual([0, undefined]);

  const { Animator } = await import('../../../src/sim/animation/index.ts');
  world.add(root, Animator({ clip: 'lift', time: 2 }));
  await vi.waitFor(() => expect(height()).toBeCloseTo(2), { timeout: 20_000 });
});
