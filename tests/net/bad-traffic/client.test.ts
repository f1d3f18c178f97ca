import { expect, test } from 'vitest';
import { Random } from '../../../src/core/math/index.ts';
import { payloadStartOf } from '../../../src/net/transport/packet.ts';
import { simulateOnline } from '../../../src/tools/testing/simulate-online.ts';
import { damaged, noise } from './damage.ts';
import { market, Spend, Trader } from './market.ts';

/** What goes wrong with one packet from the server. */
const FAULTS = {
  payloads: (random, bytes) => damaged(random, bytes, payloadStartOf(bytes)),
  'reliable messages': (random, bytes) => (payloadStartOf(bytes) > 16 ? damaged(random, bytes, 13) : bytes),
  'whole packets': (random, bytes) =>
    random.chance(0.3) ? noise(random, random.integer(0, 60)) : damaged(random, bytes),
};
/** Raise it for a longer search. */
const ROUNDS = Number(process.env.TICKWRIGHT_FUZZ_ROUNDS ?? 8);

test.each(Object.keys(FAULTS))(
  "a client that is sent damaged %s doesn't throw, and a new link mends it",
  async (fault) => {
    let faults = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const random = new Random(round, fault);
      const match = await simulateOnline(market, { clients: 1, latency: 40, seed: round });
      const { room } = match.server;
      const attach = room.attach.bind(room);
      let chance = 0;
      room.attach = (seat, link) => {
        const send = link.send.bind(link);
        link.send = (bytes) => send(random.chance(chance) ? (faults++, FAULTS[fault](random, bytes)) : bytes);
        return attach(seat, link);
      };
      const victim = match.join({ spectate: round % 4 === 3 }).hold('move', { x: 1, y: 0 });
      chance = 0.4;
      for (let tick = 0; tick < 60; tick++) {
        if (tick % 5 === 0) match.clients[tick % 2].press('wave');
        if (tick % 20 === 0)
          victim.connection.send(Spend, { trader: victim.world.all([Trader])[0] }, () => {});
        match.step();
      }
      chance = 0;
      victim.reconnect();
      match.settle();
    }
    expect(faults).toBeGreaterThan(ROUNDS * 5);
  },
  600_000,
);
