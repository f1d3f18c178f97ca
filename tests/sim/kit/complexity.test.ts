import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { fair, spawnCars } from './fair.ts';

test('timers, tweens, scripts and sequences grow linearly', async () => {
  const growth = await growthOf(24, (size) => {
    const simulation = new Simulation(fair, originOf(fair), { tickRate: 10 });
    spawnCars(simulation.world, size - 3);
    return () => Array.from({ length: 6 }, () => simulation.step());
  });
  expect(growth).toBeLessThan(4.4);
});
