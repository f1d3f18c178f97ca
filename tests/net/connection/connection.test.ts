import { describe, expect, test } from 'vitest';
import { assetHandle } from '../../../src/core/assets/index.ts';
import { createLog, memorySink } from '../../../src/core/log/index.ts';
import {
  actions,
  button,
  component,
  integer,
  online,
  Owner,
  rules,
  string,
  system,
  Transform2,
  write,
} from '../../../src/index.ts';
import { ClientClock } from '../../../src/net/connection/client-clock.ts';
import { compatibilityOf, mismatchOf } from '../../../src/net/connection/index.ts';
import { InputFormat } from '../../../src/net/connection/input-format.ts';
import { readInputs, writeInputs } from '../../../src/net/connection/input-packet.ts';
import { InputQueue } from '../../../src/net/connection/input-queue.ts';
import { memoryLink } from '../../../src/net/transport/index.ts';
import { BitReader, BitWriter } from '../../../src/net/wire/index.ts';
import { playbackOf } from '../../../src/runtime/game/index.ts';
import { ScriptedActions } from '../../../src/sim/input/index.ts';
import { parseReplay } from '../../../src/sim/replay/index.ts';
import { simulateOnline } from '../../../src/tools/testing/index.ts';
import { codeOf } from '../../support/errors.ts';
import { playAtRandom } from './converge.ts';
import {
  Controls,
  Courier,
  courierOf,
  courierRules,
  Dismiss,
  Drop,
  Dropped,
  Fired,
  Ledger,
  Note,
  Noted,
  Parcel,
  Take,
  Taken,
  Whispered,
} from './courier.ts';

const game = courierRules();

describe('a seeded match', () => {
  test.each([
    { latency: 0, loss: 0, drift: 0.03, seed: 1 },
    { latency: 300, loss: 0, drift: 0, seed: 2 },
    { latency: 100, loss: 0.1, jitter: 20, duplication: 0.05, reordering: 0.05, drift: 0.01, seed: 3 },
    { latency: 300, loss: 0.33, jitter: 10, drift: 0.03, seed: 4 },
  ])('converges, runs each press once and hardly starves at %j', async (conditions) => {
    const { done, ran, shown, starving, clockSets } = await playAtRandom(conditions);
    expect(done[0].presses).toBeGreaterThan(100);
    expect(ran).toMatchObject(done);
    ran.forEach(({ x, y }, i) =>
      expect(shown[i]).toMatchObject({ ...done[i], x: expect.closeTo(x, 4), y: expect.closeTo(y, 4) }),
    );
    expect(starving).toBeLessThan(0.01);
    expect(clockSets).toBe(0);
  });

  test('is recorded, through joins, commands and leaves, in a replay that verifies', async () => {
    const rewinding = courierRules({ rewind: { targets: [Courier] } });
    const match = await simulateOnline(rewinding, { latency: 100, loss: 0.1, record: true });
    match.clients[0].hold('move', { x: 0.3, y: 0.4 }).send(Drop, { x: 2 });
    match.join().press('fire');
    match.clients[1].leave();
    match.step(60);
    const replay = parseReplay(JSON.stringify(match.server.recording()));
    const playback = playbackOf(match.project, replay);
    playback.seek(replay.ticks);
    expect([playback.verifying, playback.divergence, replay.hashEvery]).toEqual([true, undefined, 60]);
    expect(playback.simulation.hash()).toBe(match.server.simulation.hash());
    const behind = (match.clients[0].stats.behindMs * 60) / 1000;
    expect(behind).toBeGreaterThan(6);
    expect(Math.abs(replay.inputs.at(-1).viewDelays[0] - behind)).toBeLessThan(1.5);
  });

  test('passes its audit where more moves than the budget can send at once', async () => {
    const sway = system('sway', (tick) =>
      tick.each([Parcel, write(Transform2)], (_, at) => void (at.y += Math.sin(tick.number / 9 + at.x))),
    );
    const match = await simulateOnline(courierRules({ bytesPerSecond: 4000 }, [sway]), { clients: 1 });
    for (let i = 0; i < 200; i++) match.server.world.spawn(Parcel({ weight: i }), Transform2({ x: i }));
    match.step(120);
    expect(() => match.settle()).not.toThrow();
  });

  test('fails its audit where a client has not been told everything', async () => {
    const match = await simulateOnline(courierRules({ bytesPerSecond: 1000 }), { clients: 1 });
    for (let i = 0; i < 500; i++) match.server.world.spawn(Parcel({ weight: i }), Transform2({ x: i }));
    expect(() => match.settle()).toThrow(
      /Client 0 has not converged\..* Entity \w+ is missing\..*\[match-diverged]/,
    );
  });
});

describe('the input queue', () => {
  const format = new InputFormat(Controls);
  /** Frames for ticks from `first`, by way of the wire. Each arranges one tick of a script. */
  function sender() {
    const script = new ScriptedActions(Controls);
    const queue = new InputQueue(format, 60);
    let count = 0;
    const send = (firstTick, nextTick, ...steps) => {
      const frames = steps.map(
        (step, i) => (step?.(script), { tick: firstTick + i, values: script.sample(), behind: 2 }),
      );
      const writer = new BitWriter();
      writeInputs(writer, format, { away: false, lead: 0, first: count, frames });
      count += frames.length;
      const packet = readInputs(new BitReader(writer.finish()), format);
      const spare = queue.receive(packet, nextTick);
      queue.receive(packet, nextTick);
      return spare;
    };
    return { queue, send, take: (tick) => Controls.read(queue.take(tick)) };
  }
  const tap = (script) => script.press('fire').set('say', 'x').set('look', { x: 5, y: 0 });

  test('repeats what is held while it starves, but no press, text or motion, and then lets go', () => {
    const { queue, send, take } = sender();
    send(1, 1, (script) => tap(script).hold('fire').hold('move', { x: 1, y: 0 }).hold('aim', { x: 7, y: 8 }));
    expect(take(1)).toMatchObject({ fire: { pressed: true }, say: 'x', look: { x: 5 } });
    expect(take(2)).toMatchObject({
      fire: { down: true, pressed: false },
      move: { x: 1 },
      say: '',
      look: { x: 0 },
    });
    for (let tick = 3; tick < 30; tick++) take(tick);
    expect(take(30)).toMatchObject({
      fire: { down: false, released: false },
      move: { x: 0 },
      aim: { x: 7, y: 8 },
    });
    expect([queue.starved, queue.expected]).toEqual([29, 30]);
  });

  test('runs late presses in a tick each, and late text and motion at once', () => {
    const { queue, send, take } = sender();
    expect(send(1, 10, tap, tap, tap, undefined)).toBe(-9);
    const ticks = [10, 11, 12, 13, 14].map(take);
    expect(ticks.map(({ fire }) => +fire.pressed)).toEqual([1, 1, 1, 0, 0]);
    expect(ticks.map(({ say, look }) => `${say}${look.x}`)).toEqual(['xxx15', '0', '0', '0', '0']);
    expect(queue.behind).toBe(2 + 6);
  });

  test('keeps the presses of frames that a clock set back has overtaken', () => {
    const { send, take } = sender();
    send(50, 1, tap, undefined);
    send(2, 1, tap, undefined);
    const ticks = Array.from({ length: 60 }, (_, i) => take(i + 1));
    expect(ticks.filter(({ fire }) => fire.pressed)).toHaveLength(2);
  });

  test('cuts values to their declared ranges, and gives sped-up input one tick at a time', () => {
    const { queue, send, take } = sender();
    const rush = (script) =>
      script.hold('move', { x: 30, y: 40 }).hold('lean', -9).hold('look', { x: 1e30, y: 0 });
    for (let first = 1; first < 1000; first += 100)
      send(first, 1, ...Array.from({ length: 100 }, () => rush));
    expect(queue.length).toBeLessThanOrEqual(121);
    expect(take(1)).toMatchObject({
      move: { x: Math.fround(0.6), y: Math.fround(0.8) },
      lean: -4,
      look: { x: expect.closeTo(4097, 6) },
    });
  });
});

describe('input', () => {
  test('out of range is cut alike on both ends, with a warning and no correction', async () => {
    const sink = memorySink();
    const match = await simulateOnline(game, {
      clients: 1,
      latency: 80,
      log: createLog({ sink, level: 'warn' }),
    });
    const [client] = match.settle().clients;
    const { corrections } = client.stats;
    client.hold('move', { x: 3.3, y: 1 / 3 });
    match.step(60);
    client.release('move');
    const { x, y } = courierOf(match.settle().server, 0);
    expect(Math.hypot(x, y)).toBeCloseTo(6, 0);
    expect(client.stats.corrections).toBe(corrections);
    expect(sink.records.map(({ message }) => message)).toEqual([expect.stringContaining('"move"')]);
  });

  test('survives an outage, in which the client soon stops simulating', async () => {
    const match = await simulateOnline(game, { clients: 2, latency: 60 });
    const [client, other] = match.clients;
    const noted = client.listen(Noted);
    const long = '語'.repeat(256);
    client.setNetwork({ loss: 1 });
    for (let i = 0; i < 5; i++) {
      client.press('fire').set('say', long).set('note', long);
      match.step(6);
    }
    other.send(Note, { line: 'early' });
    const { tick } = match.step(60).clients[0];
    expect(match.step(150).clients[0].tick).toBe(tick);
    other.send(Note, { line: 'late' });
    client.setNetwork({ loss: 0 });
    match.step(60).settle();
    expect(courierOf(match.server, 0)).toMatchObject({
      presses: 5,
      said: long.repeat(5),
      noted: long.repeat(5),
    });
    expect(noted.map(({ line }) => line)).toEqual(['early', 'late']);
  });
});

describe('the clock', () => {
  test('bends by no more than 5% to follow a drift, and settles without swinging', () => {
    const clock = new ClientClock(60);
    clock.hear(0, 0);
    clock.set(0);
    clock.wantedLead = 6;
    const bends = [];
    for (let tick = 1; tick <= 1200; tick++) {
      const nowMs = ((tick * 1000) / 60) * 1.03;
      clock.hear(tick, nowMs);
      clock.advance(nowMs);
      bends.push(clock.bend);
    }
    expect(Math.max(...bends.map(Math.abs))).toBe(0.05);
    expect(clock.lead).toBeCloseTo(6, 1);
    for (const bend of bends.slice(600)) expect(bend).toBeCloseTo(1 / 1.03 - 1, 2);
  });

  test('keeps the queue short and its lead steady on a very slow link', async () => {
    const match = await simulateOnline(game, { clients: 1, latency: 900, drift: -0.02 });
    const { starved } = match.step(480).server.stats;
    const leads = Array.from({ length: 60 }, () => match.step(10).clients[0].stats.leadTicks);
    expect(Math.max(...leads) - Math.min(...leads)).toBeLessThan(1);
    expect(match.clients[0].tick - match.server.tick).toBeLessThan(27 + 4);
    expect(match.server.stats.starved).toBe(starved);
  });

  test('keeps a device with few frames at full speed, and buys no lead with a stall', async () => {
    const match = await simulateOnline(game, { clients: [{ frameEvery: 20 }, {}], latency: 50 });
    const [slow, stalling] = match.step(180).clients;
    slow.hold('move', { x: 1, y: 0 });
    for (let i = 0; i < 3; i++) {
      stalling.setNetwork({ loss: 1 });
      match.step(50);
      stalling.setNetwork({ loss: 0 });
      match.step(30);
    }
    slow.release('move');
    expect(stalling.stats.leadTicks).toBeLessThan(3 + 15 + 6);
    expect(courierOf(match.step(60).server, 0).x).toBeCloseTo(24, 0);
  });

  test('is set outright when the delay leaps, and comes back down when it falls', async () => {
    const match = await simulateOnline(game, { clients: 1, latency: 20 });
    const [client] = match.step(60).clients;
    client.hold('move', { x: 1, y: 0 }).setNetwork({ latency: 450 });
    const { starved } = match.step(300).server.stats;
    expect(client.stats.clockSets).toBeGreaterThan(0);
    expect(match.step(60).server.stats.starved).toBe(starved);
    client.release('move').setNetwork({ latency: 20 });
    match.step(720).settle();
    expect(client.stats.leadTicks).toBeLessThan(6);
  });

  test('resyncs a client that has run no ticks for longer than its history, which kept its seat', async () => {
    const match = await simulateOnline(game, { latency: 100 });
    const [client, other] = match.clients;
    const noted = client.listen(Noted);
    client.hold('move', { x: 1, y: 0 });
    match.step(10);
    client.release('move').hidden = true;
    const { x } = courierOf(match.step(90).server, 0);
    const { starved } = match.server.stats;
    other.send(Note, { line: 'stale' });
    expect(client.send(Drop, { x: 5 })).toEqual({ ok: true });
    match.step(700);
    other.send(Note, { line: 'fresh' });
    expect([client.status, match.server.stats.starved, courierOf(match.server, 0).x]).toEqual([
      'playing',
      starved,
      x,
    ]);
    client.hidden = false;
    match.step(2);
    expect(client.tick).toBeGreaterThan(match.server.tick);
    expect([courierOf(client, 0).x, client.count(Parcel), client.stats.clockSets]).toEqual([x, 1, 1]);
    expect(match.settle() && noted).toEqual([{ line: 'fresh' }]);
  });
});

describe('seats', () => {
  test('a token restores the seat and its data, in the same world', async () => {
    const match = await simulateOnline(game, { latency: 60 });
    const [client, other] = match.clients;
    client.press('fire');
    match.settle();
    const handles = client.world.all([Courier]);
    const outcomes = [];
    client.connection.send(Note, { line: 'lost' }, (outcome) => outcomes.push(outcome.reason));
    const { tick } = client.disconnect().hold('move', { x: 1, y: 0 });
    other.send(Drop, { x: 1 });
    expect(match.step(120).join().player).toBe(2);
    expect([client.status, client.tick, outcomes]).toEqual(['lost', tick, ['connection-lost']]);
    expect(match.server.stats).toMatchObject({ players: 3, connected: 2 });
    client.release('move').reconnect().press('fire');
    match.settle();
    expect([client.player, courierOf(client, 0).presses, courierOf(match.server, 0).presses]).toEqual([
      0, 2, 2,
    ]);
    expect(client.world.all([Courier])).toEqual(expect.arrayContaining(handles));
    expect([client.count(Parcel), client.send(Note, { line: 'back' }).ok]).toEqual([1, true]);
  });

  test('a seat is freed by leaving, by a kick, or once its grace has run out', async () => {
    const match = await simulateOnline(game, { clients: 3, graceMs: 1000 });
    const { room } = match.server;
    expect(() => match.join()).toThrow('room-full');
    match.clients[0].leave();
    match.clients[1].disconnect();
    expect(match.step(30).server.simulation.players).toEqual([1, 2]);
    expect(match.step(40).server.simulation.players).toEqual([2]);
    expect(() => match.clients[1].reconnect()).toThrow('token-unknown');
    expect(match.join().player).toBe(0);
    room.kick(room.reserve({ compatibility: room.compatibility, token: 'token-2' }, match.nowMs).seat);
    match.step(2);
    expect([match.clients[2].status, match.clients[2].connection.reason]).toEqual(['closed', 'kicked']);
    expect(match.server.all(Owner)).toEqual([{ player: 0 }]);
  });

  test('a reservation that nobody takes up lapses, unknown to the rules', async () => {
    const match = await simulateOnline(game, { clients: 0 });
    const { room } = match.server;
    const { seat } = room.reserve({ compatibility: room.compatibility }, 0);
    room.send(seat, Note, { line: 'hello' });
    expect([match.step(10).server.simulation.players, room.empty]).toEqual([[], false]);
    room.tick(15_000);
    const link = memoryLink().server;
    expect([room.empty, room.attach(seat, link), link.closed]).toEqual([true, false, 'seat-expired']);
    expect(match.server.get(Ledger).lines).toEqual([]);
  });

  test('a second link with the token replaces the first, and the secret seed is never told', async () => {
    const match = await simulateOnline(game, { clients: 1, seed: 'open/hidden' });
    const { room } = match.server;
    const { seat, welcome } = room.reserve(
      { compatibility: room.compatibility, token: 'token-0' },
      match.nowMs,
    );
    expect(welcome).toMatchObject({ player: 0, seed: 'open' });
    room.attach(seat, memoryLink().server);
    expect(match.step(2).clients[0].connection).toMatchObject({ status: 'closed', reason: 'replaced' });
    expect(match.server.count(Courier)).toBe(1);
  });

  test('a late spectator sees everything, and can do nothing', async () => {
    const match = await simulateOnline(game, { latency: 40, spectators: 1 });
    match.clients[0].send(Drop, { weight: 7 });
    const watcher = match.join({ spectate: true }).press('fire');
    expect([watcher.player, watcher.count(Courier), watcher.one(Parcel)]).toEqual([null, 2, { weight: 7 }]);
    expect(watcher.send(Note, {})).toMatchObject({ reason: 'player-absent' });
    expect(
      match
        .settle()
        .server.all(Courier)
        .map(({ presses }) => presses),
    ).toEqual([0, 0]);
    expect(() => match.join({ spectate: true })).toThrow('no more spectators');
  });

  test('a game that hides things by interest has no spectators unless it asks for some', async () => {
    const foggy = courierRules({ interest: { distance: 20 } });
    const [closed, open] = [await simulateOnline(foggy), await simulateOnline(foggy, { spectators: 1 })];
    expect(() => closed.join({ spectate: true })).toThrow('no more spectators');
    expect(open.join({ spectate: true }).count(Courier)).toBe(2);
  });

  test('a refusal names what differs', () => {
    const make = ({ field = integer(), name = 'fire', ...rest } = {}) =>
      compatibilityOf({
        id: 'game',
        tickRate: 60,
        fingerprint: 'a',
        manifest: { assets: { level: { kind: 'data', data: 'level-1' } } },
        rules: rules({
          actions: actions({ [name]: button() }),
          online: online({ replicate: [component('Score', { field })] }),
        }),
        ...rest,
      });
    const reasonOf = (changes) =>
      mismatchOf(make(), JSON.parse(JSON.stringify(make({ fingerprint: 'b', ...changes }))))?.reason;
    expect(reasonOf({ fingerprint: 'a' })).toBeUndefined();
    expect(reasonOf({})).toBe('code-differs');
    expect(reasonOf({ field: string() })).toBe('schema-differs');
    expect(reasonOf({ name: 'jump' })).toBe('actions-differ');
    expect(reasonOf({ manifest: { assets: { level: { kind: 'data', data: 'level-2' } } } })).toBe(
      'content-differs',
    );
    expect(reasonOf({ id: 'other' })).toBe('game-differs');
    expect(mismatchOf(make(), make({ tickRate: 30 })).message).toContain('tick rate: 30 here, 60 there');
    expect(mismatchOf(make(), null).reason).toBe('protocol-differs');
  });
});

describe('commands and events', () => {
  test('arrive once and in order over a bad link, however large', async () => {
    const match = await simulateOnline(game, { latency: 120, loss: 0.3, duplication: 0.2, reordering: 0.2 });
    const [client, other] = match.clients;
    const [heard, fired] = [other.listen(Noted), other.listen(Fired)];
    const [predicted, cancelled] = [client.listen(Fired), client.listenForCancelled(Fired)];
    const lines = Array.from({ length: 20 }, (_, i) => `${i}`.repeat(i === 7 ? 5000 : 1));
    const outcomes = [];
    for (const line of lines) {
      client.press('fire').connection.send(Note, { line }, ({ ok }) => outcomes.push(ok));
      match.step(3);
    }
    match.until(() => outcomes.length === 20 && heard.length === 20).settle();
    expect(outcomes).not.toContain(false);
    expect([match.server.get(Ledger).lines, heard.map(({ line }) => line)]).toEqual([lines, lines]);
    expect(fired.map(({ count }) => count)).toEqual(lines.map((_, i) => i + 1));
    expect(predicted.length - cancelled.length).toBe(20);
  });

  test('are each answered once, and run at most once and in order, however links break', async () => {
    const match = await simulateOnline(game, { clients: 1, latency: 80, loss: 0.2, duplication: 0.2 });
    const [client] = match.clients;
    const answers = [];
    for (let i = 0; i < 90; i++) {
      client.connection.send(Note, { line: `${i}` }, ({ ok, reason }) => answers.push({ i, ok, reason }));
      match.step(3);
      if (i % 14 === 9) client.disconnect();
      // The second kind replaces a link that the server still has.
      if (i % 14 === 11 || i % 28 === 4) client.reconnect();
    }
    match.until(() => answers.length === 90).settle();
    const ran = match.server.get(Ledger).lines.map(Number);
    expect(ran).toEqual([...new Set(ran)].sort((one, other) => one - other));
    expect(new Set(answers.map(({ i }) => i)).size).toBe(answers.length);
    expect(ran).toEqual(expect.arrayContaining(answers.filter(({ ok }) => ok).map(({ i }) => i)));
    expect(new Set(answers.map(({ reason }) => reason))).toEqual(new Set([undefined, 'connection-lost']));
  });

  test("name entities by each machine's own handles, and show their effects by the time of the outcome", async () => {
    const match = await simulateOnline(game, { latency: 100 });
    const [client] = match.clients;
    for (let i = 0; i < 3; i++) client.world.spawn();
    const [dropped, taken] = [client.listen(Dropped), client.listen(Taken)];
    expect(client.send(Drop, { weight: 50 })).toEqual({ ok: true });
    client.send(Drop, { weight: 3 });
    const [heavy, light] = dropped.map(({ parcel }) => parcel);
    expect([client.get(heavy, Parcel), client.get(light, Parcel)]).toEqual([{ weight: 50 }, { weight: 3 }]);
    expect(match.server.world.all([Parcel])).not.toEqual([heavy, light]);
    expect(client.send(Take, { parcel: heavy })).toMatchObject({ ok: false, reason: 'too-heavy' });
    expect(client.send(Take, { parcel: light }).ok).toBe(true);
    expect([taken, client.count(Parcel)]).toEqual([[{ parcel: light, weight: 3 }], 1]);
    expect(client.send(Take, { parcel: light }).reason).toBe('entity-stale');
  });

  test('keep to interest and to ownership', async () => {
    const match = await simulateOnline(courierRules({ interest: { distance: 20 } }), { latency: 40 });
    const lists = [Dropped, Noted, Whispered].map((kind) =>
      match.clients.map((client) => client.listen(kind)),
    );
    const [near, far] = match.clients;
    far.send(Drop, { x: 1 });
    far.send(Note, { line: 'to all' });
    near.send(Dismiss, { player: 1 });
    match.settle();
    expect(lists.map((pair) => pair.map(({ length }) => length))).toEqual([
      [1, 0],
      [1, 1],
      [0, 1],
    ]);
  });

  test("are refused past their rate, or if they are the server's alone", async () => {
    const match = await simulateOnline(game, { clients: 1, commandsPerSecond: 5, serverCommands: [Dismiss] });
    const [client] = match.clients;
    const reasons = [];
    for (let i = 0; i < 15; i++) client.connection.send(Note, {}, ({ reason }) => reasons.push(reason));
    match.step(60);
    expect(reasons.filter((reason) => reason === 'rate-limited')).toHaveLength(5);
    expect(match.server.get(Ledger).lines).toHaveLength(10);
    expect(client.send(Dismiss, {}).reason).toBe('not-allowed');
    expect(codeOf(() => client.send(Drop, { weight: 100 }))).toBe('value-out-of-range');
    expect(codeOf(() => client.send(Note, { line: 'x'.repeat(20_000) }))).toBe('command-too-large');
  });
});

test('a bundle that has not arrived holds the ticks of that client alone', async () => {
  const loading = system('loading', (tick) => void (tick.number === 60 && tick.load('cellar')));
  const assets = [{ handle: assetHandle('data', 'map'), data: {}, bundle: 'cellar' }];
  const match = await simulateOnline(courierRules({}, [loading]), { latency: 40, assets });
  const [slow, other] = match.clients;
  slow.connection.hasBundle = () => false;
  const { tick } = match.step(90).clients[0];
  match.step(60);
  expect([slow.tick, slow.status, slow.connection.bundles]).toEqual([tick, 'playing', ['cellar']]);
  expect(other.tick).toBeGreaterThan(match.server.tick);
  slow.connection.hasBundle = () => true;
  expect(match.settle().clients[0].tick).toBeGreaterThan(match.server.tick);
});
