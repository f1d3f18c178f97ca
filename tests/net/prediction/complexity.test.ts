import { workOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { system, Transform2, write } from '../../../src/index.ts';
import { History } from '../../../src/net/prediction/history.ts';
import { ClientSimulation } from '../../../src/sim/online/index.ts';
import { Hero, matchOf, shooter } from './games.ts';

test('the work of predicting and replaying does not grow with the world', async () => {
  const blow = system('blow', [write(Transform2), Hero], (_, at) => void (at.y += 0.01));
  const works = [];
  for (const size of [200, 1600]) {
    const start = (tick) => {
      for (let x = 0; x < size; x++) tick.spawn(Transform2({ x }));
    };
    const { match, client } = await matchOf(shooter({ start, systems: [blow] }));
    const { replayedTicks } = client.stats;
    const frame = client.frame.bind(client);
    // The server's turn is left out of the count.
    client.frame = () => {};
    let work = 0;
    for (let tick = 0; tick < 4; tick++) {
      client.press('fire');
      match.step();
      work += await workOf(frame);
    }
    expect(client.stats.replayedTicks - replayedTicks).toBeGreaterThan(15);
    expect(client.count(Transform2)).toBeGreaterThan(size);
    works.push(work);
  }
  expect(works[1] / works[0]).toBeLessThan(1.15);
});

test('history holds only the predicted entities, and shares what has not changed', () => {
  const simulation = new ClientSimulation(shooter(), { player: 0, publicSeed: '' });
  const history = new History(simulation, () => true);
  for (let x = 0; x < 100; x++) simulation.world.spawn(Transform2({ x }));
  const hero = simulation.world.spawn(Hero, Transform2);
  history.mark(new Set([hero]));
  for (let tick = 1; tick <= 20; tick++) history.run(undefined);
  history.forgetBefore(10);
  expect([history.rowsAt(9), [...history.rowsAt(20).keys()]]).toEqual([undefined, [hero]]);
  expect(new Set([10, 20].flatMap((tick) => history.rowsAt(tick).get(hero).parts)).size).toBe(2);
});
