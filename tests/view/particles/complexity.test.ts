import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { Emitter, Transform2 } from '../../../src/index.ts';
import { open } from './recorded.ts';
import { effect } from './rig.ts';

test('a frame costs nothing for the particles that are already alive', async () => {
  const growth = await growthOf(2000, async (count) => {
    const game = await open({ fx: [{ bursts: [{ count }] }] });
    game.world.spawn(Transform2, Emitter({ effect: effect('fx') }));
    game.play(3);
    return () => game.play(2);
  });
  expect(growth).toBeLessThan(1.05);
});

test('a frame grows in step with the emitters', async () => {
  const growth = await growthOf(50, async (count) => {
    const game = await open({ fx: [{ rate: 60 }] });
    for (let i = 0; i < count; i++) game.world.spawn(Transform2, Emitter({ effect: effect('fx') }));
    game.play(3);
    return () => game.play(2);
  });
  expect(growth).toBeLessThan(4.2);
});
