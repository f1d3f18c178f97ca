import { expect, test } from 'vitest';
import {
  childOf,
  entity,
  event,
  online,
  Owner,
  replicate,
  rules,
  system,
  tag,
  Transform2,
} from '../../../src/index.ts';
import { simulateOnline } from '../../../src/tools/testing/index.ts';

const crowd = (options) =>
  rules({
    start(tick) {
      for (let i = 0; i < 100; i++) tick.spawn(Transform2({ x: tick.random.next() }));
    },
    online: online({ replicate: [Transform2], bytesPerSecond: 1000, ...options }),
  });

test.each(['interest', 'priority'])('an error in the %s rule names it and the player', async (hook) => {
  const game = crowd({ [hook]: (world) => world.nothing() });
  await expect(simulateOnline(game)).rejects.toThrow(`Hook "${hook}" of player 0 failed at tick`);
});

test('a misspelt condition is refused, rather than tested on a perfect link', async () => {
  for (const options of [{ latancy: 100 }, { clients: [{ latancy: 100 }] }])
    await expect(simulateOnline(crowd(), options)).rejects.toThrow('Did you mean "latency"?');
});

test("an owner's event may name a descendant that its tick removes", async () => {
  const Card = tag('Card');
  const Burnt = event('Burnt', { card: entity() });
  const burn = system('burn', [Card], (tick, card) => {
    tick.emit(Burnt, { card });
    tick.despawn(card);
  });
  const marks = [Card, replicate(Burnt, { to: 'owner' })];
  const match = await simulateOnline(rules({ systems: [burn], online: online({ replicate: marks }) }));
  const heard = match.clients.map((client) => client.listen(Burnt));
  const { world } = match.server;
  world.spawn(Card, childOf(world.spawn(Owner({ player: 1 }))));
  match.step(45);
  expect(heard.map(({ length }) => length)).toEqual([0, 1]);
});
