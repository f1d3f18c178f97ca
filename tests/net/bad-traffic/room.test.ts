import { expect, test } from 'vitest';
import { Random } from '../../../src/core/math/index.ts';
import { Owner, Transform2 } from '../../../src/index.ts';
import { Channel, memoryLink } from '../../../src/net/transport/index.ts';
import { simulateOnline } from '../../../src/tools/testing/simulate-online.ts';
import { memoryInUse, noise } from './damage.ts';
import { Cart, market, SPEED, Spend, Storm, Trader, Weather } from './market.ts';
import { Rogue } from './rogue.ts';

// These read `process.memoryUsage()`, and naming it here gives the file a process of its own.

const ROGUE = 1;
const EACH_TICK = 30;

/** An honest player 0, and seats for a player 1 and a spectator. `tap` is the server's end of the honest link. */
async function openMatch() {
  const match = await simulateOnline(market, { clients: 0, latency: 60, serverCommands: [Storm] });
  const { room } = match.server;
  const attach = room.attach.bind(room);
  let tap;
  room.attach = (seat, link) => attach(seat, (tap ??= link) && link);
  const honest = match.join().hold('move', { x: 0.5, y: 0 });
  const seats = [false, true].map(
    (spectate) => room.reserve({ compatibility: room.compatibility, spectate }, match.nowMs).seat,
  );
  function connect(seat) {
    const network = memoryLink();
    expect(room.attach(seat, network.server)).toBe(true);
    return network;
  }
  function step() {
    if (match.server.tick % 7 === 0) honest.press('wave');
    if (match.server.tick % 50 === 0)
      honest.connection.send(Spend, { trader: honest.world.all([Trader])[0] }, () => {});
    match.step();
  }
  return { match, room, honest, tap, seats, connect, step };
}

const tradersOf = ({ server }) => server.all(Trader, Transform2, Owner);

/** All that the rogue has no right to change. */
function othersOf(match) {
  const { server, clients } = match;
  const traders = tradersOf(match).filter(({ player }) => player !== ROGUE);
  const parts = [traders, server.all(Cart, Transform2), server.get(Weather), clients[0].tick];
  return JSON.stringify(parts, (_key, value) => (value instanceof Map ? [...value] : value));
}

test("100,000 bad packets change nothing but the sender's own entity, within the rules, and leave no memory behind", async () => {
  const [calm, troubled] = [await openMatch(), await openMatch()];
  const quiet = calm.seats
    .map(calm.connect)
    .map((network) => ({ network, channel: new Channel(network.client) }));
  const targets = () => troubled.room.simulation.world.all([Trader]);
  const rogues = troubled.seats.map((seat, seed) => ({ seat, rogue: new Rogue(seed, targets) }));
  const random = new Random('tap');
  const { match, tap } = troubled;
  const taped = [];
  const listener = tap.onMessage;
  tap.onMessage = (bytes) => listener(taped.length < 500 ? taped[taped.push(bytes) - 1] : bytes);

  let packets = 0;
  let before = { x: 0, y: 0, waves: 0, coins: 1000 };
  let fastest = 0;
  let early;
  while (packets < 100_000) {
    const { nowMs } = match;
    for (const each of rogues) {
      const { seat, rogue } = each;
      rogue.channel?.receive(nowMs);
      // A rogue ruins its own link soon enough, and then only the channel would be tried.
      if (!rogue.channel || rogue.channel.closed || match.server.tick % 120 === 0) {
        const network = (each.network = troubled.connect(seat));
        rogue.connect(network.client, (bytes) => network.server.onMessage(bytes));
      }
      for (let count = 0; count < EACH_TICK; count++, packets++) rogue.misbehave(nowMs);
      each.network.advance(nowMs);
    }
    // Even on an honest player's own link, replays and what can't be a packet do nothing.
    if (taped.length > 0) listener(random.pick(taped));
    if (match.server.tick % 4 === 0) listener(noise(random, random.pick([0, 5, 1201])));

    for (const { network, channel } of quiet) {
      channel.receive(nowMs);
      channel.flush(nowMs);
      network.advance(nowMs);
    }
    calm.step();
    troubled.step();
    expect(othersOf(match)).toBe(othersOf(calm.match));

    const own = tradersOf(match).find(({ player }) => player === ROGUE);
    fastest = Math.max(fastest, Math.hypot(own.x - before.x, own.y - before.y) * 60);
    expect(Math.abs(own.zoom) <= 3.001 && own.waves <= before.waves + 1 && own.coins <= before.coins).toBe(
      true,
    );
    before = own;
    if (packets > 30_000) early ??= memoryInUse();
  }
  expect(memoryInUse() - early).toBeLessThan(2 << 20);
  expect(fastest).toBeCloseTo(SPEED, 2);

  // The traffic did get in: the rogue played, and much was turned away.
  expect(before.waves).toBeGreaterThan(100);
  expect(before.coins).toBeLessThan(1000);
  expect(troubled.room.stats.malformed).toBeGreaterThan(10_000);
  expect(troubled.honest.stats.corrections).toBe(calm.honest.stats.corrections);
  match.settle();
}, 120_000);

test('a client that sends commands without end and acknowledges nothing loses its link, and little is kept for it', async () => {
  const { match, seats, connect, step } = await openMatch();
  const network = connect(seats[0]);
  const channel = new Channel(network.client);
  const before = memoryInUse();
  for (let count = 0; count < 50_000; count++) channel.sendMessage(Uint8Array.of(0, 0xff, 0xff, 0xff));
  for (let ticks = 0; ticks < 10; ticks++) {
    channel.flush(match.nowMs, 16);
    network.advance(match.nowMs);
    step();
  }
  expect(network.server.closed).toBe('flood');
  expect(memoryInUse() - before).toBeLessThan(2 << 20);
});

test('a flood of joins that bring no link reaches no rule, and its seats come free', async () => {
  const [calm, troubled] = [await openMatch(), await openMatch()];
  const { room, match } = troubled;
  const random = new Random('joins');
  let given = 0;
  for (let count = 0; count < 5000; count++) {
    const compatibility = random.pick([room.compatibility, room.compatibility, null, 7, { protocol: {} }]);
    const token = random.pick([undefined, undefined, '', '__proto__', `guess-${count}`]);
    if (room.reserve({ compatibility, token, spectate: random.chance(0.5) }, match.nowMs).ok) given++;
  }
  // What was left of 4 seats and 16 places to watch.
  expect(given).toBe(2 + 15);
  // A second a tick, so that the reservations lapse.
  for (let second = 1; second <= 16; second++)
    for (const each of [calm, troubled]) each.room.tick(match.nowMs + second * 1000);
  expect(match.server.simulation.hash()).toBe(calm.match.server.simulation.hash());
  expect(room.stats).toMatchObject({ players: 1, spectators: 0 });
});
