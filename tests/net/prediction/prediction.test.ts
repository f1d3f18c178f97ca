import { describe, expect, test } from 'vitest';
import {
  childOf,
  ClipEnded,
  component,
  entity,
  event,
  integer,
  keyframes,
  number,
  Owner,
  Random,
  resource,
  system,
  tag,
  teleport,
  Teleported,
  track,
  Transform2,
  write,
} from '../../../src/index.ts';
import { InterpolationBuffer } from '../../../src/net/prediction/interpolation-buffer.ts';
import { Predicted } from '../../../src/sim/authority/index.ts';
import * as flat from '../../../src/physics2.ts';
import * as solid from '../../../src/physics3.ts';
import {
  Bullet,
  changesOf,
  Controls,
  Fired,
  Hero,
  matchOf,
  ownCollision,
  rapier2,
  rapier3,
  shooter,
  SPEED,
  speedsOf,
  trace,
  yard,
} from './games.ts';

const STRIDE = SPEED / 60;
const SYSTEMS = [ownCollision, rapier2(flat), rapier3(solid)];

function playAtRandom(match, client, ticks) {
  const random = new Random(1);
  for (let tick = 0; tick < ticks; tick += 10) {
    client.hold('move', random.range(-0.4, 1));
    if (random.next() < 0.4) client.press('fire');
    match.step(10);
  }
  client.release('move');
}

describe('with no loss and no interference', () => {
  test.each([0, 50, 150, 300])(
    'a mover and its spawns are never corrected or replayed at %i ms',
    async (latency) => {
      const { match, client, server, hero, original } = await matchOf(shooter(), { latency });
      const { replayedTicks } = client.stats;
      playAtRandom(match, client, 200);
      match.step(40);
      expect(client.stats).toMatchObject({ corrections: 0, resyncs: 0, replayedTicks });
      expect(client.get(hero, Transform2)).toEqual(server.get(original, Transform2));
      expect(server.get(original, Transform2).x).toBeGreaterThan(2);
      expect(server.get(original, Hero).ammo).toBeLessThan(97);
    },
  );

  test('attached things draw as on the server, whatever their order and their unsent siblings', async () => {
    const Barrel = component('Barrel', { spread: number() });
    const aim = system('aim', [write(Barrel)], (tick, barrel) => {
      if (tick.input(Controls).fire.pressed) barrel.spread = tick.random.next();
    });
    const { match, client, server, original } = await matchOf(
      shooter({ predicted: [aim], replicate: [Barrel] }),
    );
    const { world } = server;
    const older = world.spawn(Barrel);
    world.spawn(childOf(original));
    world.spawn(Barrel, childOf(original));
    world.add(older, childOf(original));
    match.step(30);
    playAtRandom(match, client, 60);
    match.step(30);
    const spreads = (machine) => new Set(machine.all(Barrel).map(({ spread }) => spread));
    expect([client.stats.corrections, spreads(server).size]).toEqual([0, 2]);
    expect(spreads(client)).toEqual(spreads(server));
    expect(client.world.childrenOf(client.world.first([Hero]))).toHaveLength(2);
  });

  test.each([[[]], [[ClipEnded]]])(
    "the end of another's clip is heard once, listed or not",
    async (replicate) => {
      const Swell = keyframes('Swell', {
        tracks: [
          track(Transform2, 'scaleX', [
            [0, 1],
            [0.3, 2],
          ]),
        ],
      });
      const { match, client, server } = await matchOf(shooter({ replicate }));
      const heard = client.listen(ClipEnded);
      // One ends on a tick that is sent, and one between two.
      for (const wait of [1, 60]) {
        server.world.spawn(Transform2, Swell);
        match.step(wait);
      }
      expect(heard).toHaveLength(2);
      expect(heard[0].entity).not.toBe(heard[1].entity);
    },
  );

  describe.each(SYSTEMS)('$name', (d) => {
    test.each([0, 300])('a character on steps and slopes is never corrected at %i ms', async (latency) => {
      const game = yard(d, (tick) => {
        const rotation = d.Transform === Transform2 ? 0.2 : { x: 0, y: 0, z: 0.0998, w: 0.995 };
        tick.spawn(d.Transform({ x: 1.5 }), d.box(1, 0.4));
        tick.spawn(d.Transform({ x: 3.3, rotation }), d.box(2, 0.4));
      });
      const { match, client, server, hero, original } = await matchOf(game, { latency });
      playAtRandom(match, client, 200);
      match.step(90);
      expect(client.stats.corrections, client.stats.lastMismatch).toBe(0);
      expect(client.get(hero, d.Transform)).toEqual(server.get(original, d.Transform));
      expect(server.get(original, d.Transform).x).toBeGreaterThan(2);
    });

    test('a character keeps its place on a platform that only the server moves', async () => {
      const Lift = tag('Lift');
      const carry = system('carry', [write(d.Transform), Lift], (tick, at) => {
        if (tick.number < 70) return;
        at.x += 2 * tick.dt;
        at.y += tick.dt;
      });
      const furnish = (tick) =>
        tick.spawn(Lift, d.Transform({ y: -0.09 }), d.box(3, 0.2), d.Body({ type: 'kinematic' }));
      const { match, client, hero } = await matchOf(yard(d, furnish, [carry]));
      const gaps = trace(match, 70, () => {
        const [at, lift] = [client.get(hero, d.Transform), client.one(d.Transform, d.Body)];
        return Math.hypot(at.x - lift.x, at.y - lift.y - 0.6);
      });
      expect(client.get(hero, d.Transform).x).toBeGreaterThan(1);
      expect(Math.max(...gaps)).toBeLessThan(0.06);
    });

    test('pushed bodies stay within 2 cm of where the server will have them, and are handed back with no jump', async () => {
      const game = yard(d, (tick) => {
        for (const x of [1.5, 3]) tick.spawn(d.Transform({ x, y: 0.5 }), d.box(1, 1), d.Body);
      });
      const { match, client, server } = await matchOf(game);
      const crates = client.world.all([d.Body]);
      const placesOn = (machine) =>
        machine
          .all(d.Transform, d.Body)
          .map(({ x }) => x)
          .sort((a, b) => a - b);
      const [predicted, actual] = [new Map(), new Map()];
      const held = new Set();
      client.hold('move', 1);
      const shown = trace(match, 200, (step) => {
        if (step === 70) client.release('move');
        actual.set(server.tick, placesOn(server));
        if (step < 80) predicted.set(client.tick, placesOn(client));
        for (const crate of crates) if (client.world.has(crate, Predicted)) held.add(crate);
        return placesOn(client)[1];
      });
      const errors = [...predicted].flatMap(([tick, xs]) =>
        xs.map((x, i) => Math.abs(x - actual.get(tick)[i])),
      );
      expect(Math.max(...errors)).toBeLessThan(0.02);
      expect(client.stats.largestError).toBeLessThan(0.02);
      expect(held.size).toBe(2);
      expect(shown.at(-1)).toBeGreaterThan(4);
      expect(Math.min(...changesOf(shown))).toBeGreaterThan(-0.005);
      client.hold('move', -1);
      match.step(90);
      expect(client.stats.predicted).toBe(1);
      placesOn(client).forEach((x, i) => expect(x).toBeCloseTo(placesOn(server)[i], 3));
    });
  });

  test('a body that is still sliding slows to rejoin the past, and never turns round', async () => {
    const d = ownCollision;
    const game = yard(d, (tick) => {
      tick.spawn(Transform2({ x: 1.5, y: 0.6 }), d.box(1, 1), d.Body({ gravityScale: 0 }));
    });
    const { match, client } = await matchOf(game);
    client.hold('move', 1);
    match.step(25);
    client.release('move');
    match.step(5);
    expect(client.stats.predicted).toBe(2);
    const steps = speedsOf(match, 200, () => client.one(Transform2, d.Body).x);
    expect(client.stats.predicted).toBe(1);
    expect(Math.min(...steps)).toBeGreaterThan(0.4 * steps[0]);
    expect(Math.max(...steps)).toBeLessThan(1.15 * steps[0]);
    expect(steps.at(-1)).toBeCloseTo(steps[0], 2);
  });
});

describe('a correction', () => {
  test('fades in position and rotation, and the rules never see the fading part', async () => {
    const seen = new Set();
    const look = system('look', [Transform2, Hero], (_, at) => void seen.add(at.y));
    const { match, client, server, hero, original } = await matchOf(shooter({ predicted: [look] }));
    Object.assign(server.world.write(original, Transform2), { y: 1, rotation: -1 });
    const poses = trace(match, 80, () => client.get(hero, Transform2));
    for (const values of [poses.map(({ y }) => y), poses.map(({ rotation }) => -rotation)]) {
      expect(Math.max(...changesOf(values))).toBeLessThan(0.2);
      expect(Math.min(...changesOf(values))).toBeGreaterThanOrEqual(0);
      expect(values.at(-1)).toBe(1);
    }
    expect([...seen]).toEqual([0, 1]);
    expect(client.stats).toMatchObject({ corrections: 1, lastMismatch: 'Transform2.y', largestError: 1 });
  });

  test.each([0, 1])('snaps for a teleport, on a tick that is sent or not (%i)', async (parity) => {
    const respawn = system('respawn', [Hero], (tick, _, self) => {
      if (tick.number === 120 + parity) teleport(tick, self, { y: 5 });
    });
    const { match, client, hero } = await matchOf(shooter({ systems: [respawn] }));
    const seen = trace(match, 100, () => [
      client.get(hero, Transform2).y,
      client.world.has(hero, Teleported),
    ]);
    expect(new Set(seen.map(([y]) => y))).toEqual(new Set([0, 5]));
    expect(seen.filter(([, jumped]) => jumped)).toHaveLength(1);
    expect(seen.find(([y]) => y === 5)[1]).toBe(true);
  });

  test('gives an entity the parent and the activity that the server alone gave it', async () => {
    const { match, client, server, hero, original } = await matchOf(shooter());
    server.world.add(original, childOf(server.world.spawn(Transform2({ x: 4 }))));
    match.step(30);
    expect(client.get(client.world.parentOf(hero), Transform2).x).toBe(4);
    server.world.setActive(original, false);
    match.step(30);
    expect(client.world.isActive(hero)).toBe(false);
  });

  test('replays without repeating an event, an effect or a change to local state', async () => {
    const Clicked = event('Clicked');
    const Flash = tag('Flash');
    const Pulls = component('Pulls', { count: integer() });
    const Tally = resource('Tally', { count: integer() });
    const click = system('click', [Hero], (tick, _, self) => {
      if (!tick.input(Controls).fire.pressed) return;
      tick.add(self, Pulls({ count: (tick.find(self, Pulls)?.count ?? 0) + 1 }));
      tick.write(Tally).count++;
      tick.emit(Clicked);
      tick.add(self, Flash);
    });
    const blow = system('blow', [write(Transform2), Hero], (_, at) => void (at.y += 0.01));
    const { match, client, hero } = await matchOf(
      shooter({ predicted: [click], systems: [blow], replicate: [Fired, Flash] }),
    );
    const [fired, clicked] = [client.listen(Fired), client.listen(Clicked)];
    const cancelled = [client.listenForCancelled(Fired), client.listenForCancelled(Clicked)];
    const watches = [client.world.track(Flash), client.world.track(Bullet)];
    let starts = 0;
    const { corrections } = client.stats;
    for (let tick = 0; tick < 70; tick++) {
      if (tick % 4 === 0 && tick < 20) client.press('fire');
      match.step();
      for (const watch of watches) starts += watch.added.runs().size + watch.removed.runs().size;
      for (const watch of watches) watch.clear();
    }
    expect(client.stats.corrections - corrections).toBeGreaterThan(25);
    expect([fired.length, clicked.length, client.get(hero, Pulls).count, client.get(Tally).count]).toEqual([
      5, 5, 5, 5,
    ]);
    expect(cancelled.flat()).toEqual([]);
    expect(starts).toBe(10);
  });
});

describe('a predicted spawn', () => {
  test('is there at once, and keeps its handle and its children through replays and confirmation', async () => {
    const Tail = tag('Tail');
    const grow = system('grow', [Bullet], (tick, _, self) => {
      if (tick.childrenOf(self).length === 0) tick.spawn(Tail, childOf(self));
    });
    const blow = system('blow', [write(Transform2), Hero], (_, at) => void (at.y += 0.01));
    const game = shooter({ predicted: [grow], systems: [blow], replicate: [Fired, Tail] });
    const { match, client, server, hero } = await matchOf(game);
    const fired = client.listen(Fired);
    client.press('fire');
    match.step();
    const [bullet, tail] = [client.world.one([Bullet]), client.world.one([Tail])];
    for (let tick = 0; tick < 60; tick++) {
      match.step();
      expect([client.world.all([Bullet]), client.world.childrenOf(bullet)]).toEqual([[bullet], [tail]]);
    }
    expect([client.get(hero, Hero).shot, fired]).toEqual([bullet, [{ bullet }]]);
    expect(client.get(bullet, Transform2).rotation).toBe(server.one(Transform2, Bullet).rotation);
    match.step(60);
    expect([client.world.isAlive(bullet), client.world.entityCount]).toEqual([false, 1]);
  });

  test.each([
    ['replicated', [Fired], 0],
    ['local', [], 6],
  ])('that the server never made is dropped, and its %s event is cancelled', async (_, replicate, delay) => {
    const { match, client, server, original } = await matchOf(shooter({ replicate }));
    const [fired, cancelled] = [client.listen(Fired), client.listenForCancelled(Fired)];
    server.world.write(original, Hero).ammo = 0;
    match.step(delay / 2);
    client.press('fire');
    match.step();
    expect([client.count(Bullet), fired.length]).toEqual([1, 1]);
    match.step(40);
    expect([client.world.entityCount, fired.length]).toEqual([1, 1]);
    expect(cancelled).toEqual(fired);
  });
});

describe('a predicted despawn', () => {
  const Coin = tag('Coin');
  const Locked = tag('Locked');
  const game = shooter({
    start: (tick) => void tick.spawn(Coin, Transform2({ x: 1 })),
    predicted: [
      system('take', [Transform2, Hero], (tick, at) => {
        const coin = tick.first([Coin]);
        if (coin !== null && Math.abs(at.x - 1) < 0.15 && !tick.has(coin, Locked)) tick.despawn(coin);
      }),
    ],
    replicate: [Coin],
  });

  test('hides the entity until the server agrees', async () => {
    const { match, client, hero } = await matchOf(game);
    client.hold('move', 1);
    const seen = trace(match, 60, () => [client.get(hero, Transform2).x < 0.85, client.count(Coin) === 1]);
    for (const [isShort, isThere] of seen) expect(isThere).toBe(isShort);
    expect(client.world.entityCount).toBe(1);
  });

  test('is undone, with the same handle, if the server does not', async () => {
    const { match, client, server } = await matchOf(game);
    const coin = client.world.one([Coin]);
    server.world.add(server.world.one([Coin]), Locked);
    client.hold('move', 1);
    expect(trace(match, 60, () => client.count(Coin))).toContain(0);
    expect(client.world.all([Coin])).toEqual([coin]);
  });
});

describe("the server's events", () => {
  test('come with the spawn or the removal that they tell of, and name its entity', async () => {
    const Ghost = tag('Ghost');
    const Haunt = event('Haunt', { ghost: entity() });
    const haunt = system('haunt', (tick) => {
      if (tick.number === 110) tick.emit(Haunt, { ghost: tick.spawn(Ghost, Transform2) });
      if (tick.number !== 130) return;
      tick.emit(Haunt, { ghost: tick.one([Ghost]) });
      tick.despawnAll([Ghost]);
    });
    const { match, client } = await matchOf(shooter({ systems: [haunt], replicate: [Ghost, Haunt] }));
    const heard = client.listen(Haunt);
    const seen = trace(match, 110, () => [client.world.first([Ghost]), heard.length]);
    for (const [ghost, count] of seen) expect(ghost !== null).toBe(count === 1);
    const [ghost] = seen.find(([, count]) => count === 1);
    expect(heard).toEqual([{ ghost }, { ghost }]);
  });

  test('reach the shooter and an onlooker once each, on a bad link', async () => {
    const { match, client, server } = await matchOf(shooter(), {
      clients: 2,
      loss: 0.2,
      jitter: 30,
      duplication: 0.1,
    });
    const lists = [server, ...match.clients].map((machine) => machine.listen(Fired));
    const cancelled = client.listenForCancelled(Fired);
    for (let shot = 0; shot < 20; shot++) {
      client.press('fire');
      match.step(5);
    }
    match.step(90);
    expect([...lists, cancelled].map(({ length }) => length)).toEqual([20, 20, 20, 0]);
  });
});

describe('others', () => {
  test.each([
    { jitter: 0, loss: 0, most: 4 },
    { jitter: 40, loss: 0.1, most: 10 },
    { jitter: 60, loss: 0.33, most: 15 },
  ])('move smoothly with $jitter ms of jitter and a loss of $loss', async ({ most, ...link }) => {
    const Drone = tag('Drone');
    const game = shooter({
      start: (tick) => void tick.spawn(Drone, Transform2),
      systems: [system('drift', [write(Transform2), Drone], (_, at) => void (at.x += STRIDE))],
      replicate: [Drone],
    });
    const { match, client } = await matchOf(game, link);
    match.step(90);
    const speeds = speedsOf(match, 400, () => client.one(Transform2, Drone).x / STRIDE);
    expect(Math.min(...speeds)).toBeGreaterThan(0.89);
    expect(Math.max(...speeds)).toBeLessThan(1.11);
    expect(client.stats.bufferTicks).toBeLessThan(most);
  });

  test('are shown further back while the link is rough, and nearer after, at an even speed', () => {
    const buffer = new InterpolationBuffer(60, 30);
    const random = new Random(2);
    const behinds = [];
    for (let tick = 100, latest = 0; tick < 1600; tick++) {
      const isRough = tick > 400 && tick < 900;
      if (tick % 2 === 0 && !(isRough && random.next() < 0.5)) latest = tick - 10;
      behinds.push(tick - buffer.advance(tick, latest));
    }
    expect([behinds[290], behinds.at(-1)].map(Math.round)).toEqual([12, 12]);
    expect(behinds[780]).toBeGreaterThan(16);
    expect(Math.max(...changesOf(changesOf(behinds)).map(Math.abs))).toBeLessThan(0.011);
    expect(buffer.underruns).toBeLessThan(45);
  });
});

test('a client that was away for longer than its history begins again from the server', async () => {
  const { match, client, server, hero, original } = await matchOf(shooter());
  client.press('fire');
  match.step();
  client.hidden = true;
  server.world.write(original, Transform2).y = 7;
  match.step(200);
  client.hidden = false;
  match.step(2);
  expect([client.get(hero, Transform2).y, client.world.entityCount, client.stats.resyncs]).toEqual([7, 1, 1]);
  match.step(30);
  const { corrections } = client.stats;
  playAtRandom(match, client, 60);
  match.settle();
  expect(client.stats.corrections).toBe(corrections);
});

test('an entity is predicted for as long as the client owns it', async () => {
  const { match, client, server, hero, original } = await matchOf(shooter(), { clients: 2 });
  client.hold('move', 1);
  match.step(20);
  server.world.write(original, Owner).player = 1;
  const speeds = speedsOf(match, 40, () => client.get(hero, Transform2).x);
  expect(Math.max(...speeds.map(Math.abs))).toBeLessThan(1.1 * STRIDE);
  const { x } = server.get(original, Transform2);
  expect([client.world.has(hero, Predicted), match.clients.map(({ stats }) => stats.predicted)]).toEqual([
    false,
    [0, 2],
  ]);
  match.clients[1].hold('move', 1);
  match.step(10);
  match.clients[1].release('move');
  match.settle().step(90);
  expect(client.get(hero, Transform2).x).toBeCloseTo(x + 10 * STRIDE);
});
