import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { event, group, integer, on, rules, system } from 'tickwright';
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

test('an event costs its sender nothing for those that wait for a paused system', async () => {
  const Hit = event('Hit', { damage: integer() });
  const heard = [];
  const game = rules({
    systems: [
      system('send', (tick) => tick.emit(Hit, { damage: tick.number })),
      group('play', [on('hear', Hit, (_, hit) => heard.push(hit))]),
    ],
  });
  let simulation, waiting;
  const growth = await growthOf(40, (size) => {
    simulation = new Simulation(game, originOf(game));
    simulation.world.pause('play');
    for (let i = 0; i < size; i++) simulation.step();
    waiting = simulation.snapshot();
    return () => simulation.step();
  });
  expect(growth).toBeLessThan(1.1);
  simulation.restore(waiting);
  simulation.world.resume('play');
  simulation.step();
  expect(heard).toEqual(Array.from({ length: 161 }, (_, i) => ({ damage: i + 1 })));
  expect(heard.every(Object.isFrozen)).toBe(true);
});
