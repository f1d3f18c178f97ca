import { Agent, request } from 'node:http';
import { setTimeout as wait } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createLog, memorySink } from '../../../src/core/log/index.ts';
import { Random } from '../../../src/core/math/index.ts';
import { startServer } from '../../../src/hosts/server/index.ts';
import { Owner } from '../../../src/index.ts';
import { Client, compatibilityOf, joinServer } from '../../../src/net/connection/index.ts';
import { dial } from '../../../src/net/transport/node/index.ts';
import { atFixedRate, systemClock } from '../../../src/platform/clock/index.ts';
import { projectOf, simulate } from '../../../src/tools/testing/simulate.ts';
import { until } from '../transport/loopback.ts';
import { damaged, memoryInUse } from './damage.ts';
import { market, Trader } from './market.ts';
import { Rogue } from './rogue.ts';

const project = projectOf(market);
/** The first entity of every match, as the server names it. */
const [HONEST_TRADER] = (await simulate(market)).world.all([Trader]);
const compatibility = compatibilityOf(project);

/** A server on loopback, with one honest player in a private room. */
async function openServer(limits) {
  const sink = memorySink();
  const log = createLog({ sink });
  const server = await startServer(project, { port: 0, recordings: false, limits, log });
  const { welcome, link, room } = await joinServer(server.url, project, { dial, create: { private: true } });
  const honest = new Client(project, welcome, link, systemClock.now());
  const stop = atFixedRate(systemClock, { rate: 60 }, () => {
    for (let due = honest.ticksDue(systemClock.now()); due > 0; due--) honest.step();
  });
  onTestFinished(() => (stop(), server.close()));
  await until(() => honest.status === 'playing');

  const traderOf = (player) => {
    const { world } = honest.simulation;
    const own = world.all([Trader, Owner]).find((entity) => world.get(entity, Owner).player === player);
    return own && world.get(own, Trader);
  };
  async function expectUnharmed() {
    expect(await honest.audit()).toMatchObject({ converged: true });
    expect(honest.status).toBe('playing');
    expect(traderOf(0)).toMatchObject({ coins: 1000, waves: 0, said: '' });
    expect(sink.messages('error')).toEqual([]);
  }
  return { server, code: room.code, traderOf, expectUnharmed };
}

test('bad packets over real datagrams and a real socket harm no other player', async () => {
  const { server, code, traderOf, expectUnharmed } = await openServer();
  await Promise.all(
    ['datagram', 'socket'].map(async (kind) => {
      const rogue = new Rogue(kind, () => [HONEST_TRADER]);
      const open = (url) => dial(url, { datagrams: kind === 'datagram' });
      let token;
      for (let sent = 0; sent < 2000;) {
        const { link, welcome } = await joinServer(server.url, project, { dial: open, room: code, token });
        token = welcome.token;
        await until(() => link.kind === kind);
        rogue.connect(link, link.transmit.bind(link));
        for (let turn = 0; turn < 50 && !rogue.channel.closed; turn++) {
          for (let count = 0; count < 10; count++, sent++)
            if (!link.closed) rogue.misbehave(systemClock.now());
          await wait(5);
          rogue.channel.receive(systemClock.now());
        }
      }
    }),
  );
  await until(() => traderOf(1)?.waves > 0 && traderOf(2)?.waves > 0);
  await expectUnharmed();
});

test('a flood of joins, sound and unsound, stays within the limits, and leaves nothing behind', async () => {
  const limits = {
    rooms: 6,
    connectionsPerAddress: 16,
    requestsPerMinute: 100_000,
    emptySeconds: 1,
  };
  const { server, code, expectUnharmed } = await openServer(limits);
  const agent = new Agent({ keepAlive: true, maxSockets: 8 });
  onTestFinished(() => agent.destroy());
  const ask = (path, body, headers) =>
    new Promise((resolve) => {
      const options = { agent, headers, method: body === undefined ? 'GET' : 'POST' };
      request(`${server.url}online/${path}`, options, async (response) => {
        const text = Buffer.concat(await response.toArray().catch(() => [])).toString();
        resolve({ status: response.statusCode, ...(text && JSON.parse(text)) });
      })
        .on('error', () => resolve({ reason: 'hung-up' }))
        .end(body);
    });

  const random = new Random('flood');
  const { challenge } = await ask('challenge');
  const sound = (more) => JSON.stringify({ compatibility, ...more });
  const join = (body) => ask(`join?challenge=${challenge}`, body);
  const odd = () =>
    random.pick([null, -1, 1e99, '', '__proto__', [], [[]], { seats: -1 }, { setup: { a: {} } }]);
  const UPGRADE = { connection: 'upgrade', upgrade: 'websocket' };
  const requests = [
    () => ask('challenge'),
    () => ask(`join?challenge=${challenge.replace(/^\d/, '9')}`, sound()),
    () => ask(`link?ticket=${random.uint32()}`, undefined, UPGRADE),
    () => join(damaged(random, Buffer.from(sound({ create: { title: 'mine' } })))),
    () => join(sound({ [random.pick(['room', 'token', 'create', 'spectate', 'compatibility'])]: odd() })),
    () => join(sound({ room: code, token: `guess-${random.uint32()}` })),
    () => join(`${'['.repeat(8000)}${']'.repeat(8000)}`),
    () => join(sound({ credentials: 'x'.repeat(20_000) })),
    () => join(sound()),
    () => ask(`rooms?challenge=${challenge}`, sound({ create: {} })),
  ];

  let skippedMs = 0;
  const { now } = systemClock;
  systemClock.now = () => now() + skippedMs;
  onTestFinished(() => void (systemClock.now = now));

  const reasons = new Set();
  let mostRooms = 0;
  async function flood(count) {
    for (let sent = 0; sent < count; sent += 20) {
      const answers = await Promise.all(Array.from({ length: 20 }, () => random.pick(requests)()));
      for (const { reason, status } of answers) reasons.add(reason ?? status);
      mostRooms = Math.max(mostRooms, server.lobby.rooms.length);
    }
    // Long enough for unused seats to lapse.
    skippedMs += 20_000;
    await until(() => server.lobby.rooms.length === 1);
    return memoryInUse();
  }
  const warm = await flood(300);
  expect((await flood(1000)) - warm).toBeLessThan(4 << 20);
  expect(mostRooms).toBe(limits.rooms);
  expect([...reasons]).toEqual(
    expect.arrayContaining([
      200,
      401,
      'challenge-failed',
      'request-invalid',
      'request-too-large',
      'server-full',
    ]),
  );
  expect([...reasons]).not.toContain('server-error');
  expect(server.lobby.rooms).toMatchObject([{ code, players: 1, spectators: 0 }]);
  await expectUnharmed();
  await joinServer(server.url, project, { dial, room: code });
});
