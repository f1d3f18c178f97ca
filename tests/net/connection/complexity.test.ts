import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { system, Transform2 } from '../../../src/index.ts';
import { simulateOnline } from '../../../src/tools/testing/index.ts';
import { courierRules, Dropped, Parcel } from './courier.ts';

test('a room works in proportion to its links', async () => {
  const growth = await growthOf(2, async (count) => {
    const clients = Array.from({ length: count }, () => ({ spectate: true }));
    const match = await simulateOnline(courierRules(), { clients });
    return () => match.step(4);
  });
  expect(growth).toBeLessThan(4.5);
});

test('sending and hearing events takes work in proportion to their number', async () => {
  const dropping = system('dropping', [Parcel], (tick, _, parcel) => tick.emit(Dropped, { parcel }));
  const growth = await growthOf(20, async (count) => {
    const match = await simulateOnline(courierRules({ interest: { distance: 50 } }, [dropping]), {
      clients: 1,
    });
    for (let i = 0; i < count; i++) match.server.world.spawn(Parcel, Transform2);
    const heard = match.step(12).clients[0].listen(Dropped);
    return () => expect(match.step(4) && heard.length).toBeGreaterThan(2 * count);
  });
  expect(growth).toBeLessThan(4.5);
});
