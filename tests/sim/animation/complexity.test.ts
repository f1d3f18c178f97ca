import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { Animator } from 'tickwright';
import { theatre } from './puppet.ts';
import { spawnTroupe } from './troupe.ts';

test('advancing and mixing grow linearly', async () => {
  const growth = await growthOf(10, (size) => {
    const { world, step, mixOf } = theatre();
    for (let i = 0; i < size; i++) spawnTroupe(world);
    return () => {
      step(2);
      for (const actor of world.all([Animator])) mixOf(actor, 0.5);
    };
  });
  expect(growth).toBeLessThan(4.2);
});
