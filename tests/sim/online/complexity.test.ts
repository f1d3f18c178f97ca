import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { event, on, online, Owner, predict, rewind, system, Transform2, write } from '../../../src/index.ts';
import { serverOf } from './mirror.ts';

test('acting, keys and past poses grow linearly', async () => {
  const Stepped = event('Stepped');
  const walk = system('walk', [write(Transform2)], (tick, at) => {
    at.x += tick.random.next();
    tick.emit(Stepped);
  });
  const growth = await growthOf(16, (size) => {
    const server = serverOf({
      start(tick) {
        for (let i = 0; i < size; i++) tick.spawn(Transform2, Owner({ player: i % 2 }));
      },
      systems: [
        predict([walk, on('trail', Stepped, (tick) => void tick.spawn())]),
        system('look', (tick) => rewind(tick, 0, () => {})),
      ],
      online: online({ replicate: [], rewind: { targets: [Transform2] } }),
    });
    return () => [1, 2].map((delay) => server.step({ viewDelays: [delay] }));
  });
  expect(growth).toBeLessThan(4.4);
});
