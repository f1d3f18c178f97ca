import { describe, expect, test } from 'vitest';
import {
  actions,
  axis,
  Body2,
  castRay2,
  Character2,
  childOf,
  collide,
  Collider2,
  command,
  component,
  copy,
  entity,
  event,
  integer,
  list,
  number,
  on,
  online,
  ownedBy,
  Owner,
  ownerOf,
  parseReplay,
  predict,
  replicate,
  resource,
  rewind,
  rules,
  script,
  sequence,
  string,
  system,
  tag,
  teleport,
  timer,
  Transform2,
  Transform3,
  tween,
  write,
} from 'tickwright';
import { decodeWorld, encodeWorld } from '../../../src/core/ecs/index.ts';
import { Fixture, Instance, precisionAt, Predicted, SpawnKey } from '../../../src/sim/authority/index.ts';
import { publicSeedOf } from '../../../src/sim/online/index.ts';
import { Playback, Recorder } from '../../../src/sim/replay/index.ts';
import { Content, Simulation } from '../../../src/sim/simulation/index.ts';
import { codeOf, thrownBy } from '../../support/errors.ts';
import { prefab, sourceOf } from '../scene/staging.ts';
import { clientOf, serverOf } from './mirror.ts';
import { describeMovers } from './movers.ts';

const Gun = component('Gun', { roll: number(), shots: integer(), name: string() });
const Bullet = component('Bullet', { spread: number() });
const Dead = tag('Dead');
const Deck = resource('Deck', { top: number() });
const Shot = event('Shot', { by: entity() });
const Controls = actions({ move: axis() });

/** Two guns for each player, and one of nobody's. */
const armed = (systems, more = []) => ({
  actions: Controls,
  start: (tick) => void tick.spawn(Gun({ name: 'turret' }), Transform2),
  join(tick, player) {
    for (const hand of 'lr') tick.spawn(Gun({ name: hand + player }), Transform2, Owner({ player }));
  },
  systems,
  online: online({ replicate: [Gun, Bullet, Transform2, ...more] }),
});
const byName = (world, field, kind = Gun) =>
  Object.fromEntries(
    world.all([Gun, kind]).map((gun) => [world.get(gun, Gun).name, world.get(gun, kind)[field]]),
  );

describe('marks', () => {
  const Hand = component('Hand', { cards: list(integer()), odds: list(number()) });

  test('a precision covers every fraction at or below its field', () => {
    const mark = replicate(Transform3, { precision: { x: 0.5, rotation: 0.01, scale: { y: 2 } } });
    const paths = ['x', 'y', 'rotation.w', 'scale.y', 'scale.x'].map((path) => path.split('.'));
    expect(paths.map((path) => precisionAt(mark, path))).toEqual([0.5, undefined, 0.01, 2, undefined]);
    expect(precisionAt(replicate(Hand, { precision: 0.1 }), ['odds'])).toBe(0.1);
  });

  test.each([
    [() => replicate(Transform2, { precision: { rotaton: 1 } }), 'Did you mean "rotation"?'],
    [() => replicate(Transform3, { precision: { scale: { w: 1 } } }), 'Transform3.scale has no field "w"'],
    [() => replicate(Transform2, { precision: { x: 0 } }), 'Transform2.x has the precision 0'],
    [() => replicate(Hand, { precision: { cards: 1 } }), 'Hand.cards has a precision, but'],
    [() => replicate(Hand, { ownerOnly: ['card'] }), 'Did you mean "cards"?'],
    [() => replicate(Hand, { too: 'owner' }), 'Did you mean "to"?'],
    [() => replicate(Hand, { to: 'me' }), "Give 'all' or 'owner'"],
    [() => replicate(Deck, { to: 'owner' }), 'Deck is a resource'],
    [() => replicate(Shot, { ownerOnly: ['by'] }), 'Shot is an event'],
    [() => online({ replicate: [command('fold', {}, () => {})] }), '"fold" is a command'],
    [() => online({ replicate: [undefined] }), 'check its import'],
    [() => online({ replicate: [Gun, replicate(Gun, { to: 'owner' })] }), '[replicate-clash]'],
    [() => online({ replicate: [replicate(Owner, { to: 'owner' })] }), '[replicate-clash]'],
    [() => online({ replicate: [], seat: 2 }), 'Did you mean "seats"?'],
    [() => online({ replicate: [], seats: 0 }), 'from 1 to 1024'],
    [() => online({ replicate: [], interest: 60 }), 'interest.distance'],
    [() => online({ replicate: [], rewind: { targets: [Gun], limit: 400 } }), 'rewind.limit'],
    [() => online({}), 'has no `replicate`'],
    [() => rules({ online: { replicate: [] } }), 'online: online('],
  ])('a mistake is named: %#', (make, words) => expect(thrownBy(make).message).toContain(words));

  test('a predicted collision system brings its own state, but for what the game has marked', () => {
    const own = replicate(Transform2, { precision: 0.5 });
    const stateOf = (systems) => rules({ systems, online: online({ replicate: [own] }) }).online.state;
    const kinds = stateOf(predict([collide])).map(({ kind }) => kind);
    expect(kinds).toEqual(expect.arrayContaining([Body2, Character2, Collider2, Owner]));
    expect(stateOf(predict([collide])).filter(({ kind }) => kind === Transform2)).toEqual([own]);
    expect(stateOf([collide]).map(({ kind }) => kind)).not.toContain(Body2);
  });
});

test('the static, solid colliders that code places are marked to be sent exactly', () => {
  const server = serverOf({ systems: predict([collide]) });
  const { world } = server;
  const spawn = (...parts) => world.spawn(Transform2({ x: 3 * world.entityCount }), Collider2, ...parts);
  const [wall, post, , , body] = [
    spawn(),
    spawn(Body2({ type: 'static' })),
    spawn(Character2),
    spawn(Collider2({ trigger: true })),
    spawn(Body2),
  ];
  spawn(childOf(body));
  server.step();
  expect(world.all([Fixture])).toEqual([wall, post]);
  world.write(post, Body2).type = 'dynamic';
  server.step();
  expect(world.all([Fixture])).toEqual([wall]);
});

describe('acting', () => {
  test("input is that of the visited entity's owner, in a compiled loop too", () => {
    const steer = (tick, at) => void (at.x += tick.input(Controls).move);
    let compiled = 0;
    // The form that the loader gives a loop which calls something.
    steer.plan = { fields: [[0, 'x', true]], whole: -1 };
    steer.loop = ({ bounds, length, query }, [x], tick) => {
      const { structure } = query.storage;
      compiled++;
      for (let run = 0; run < length; run += 2)
        for (let slot = bounds[run]; slot < bounds[run + 1]; slot++)
          if (query.storage.structure === structure || query.matches(slot))
            x.data[slot] += tick.input(Controls).move;
    };
    const turn = system('turn', [write(Gun)], (tick, gun) => void (gun.roll = tick.input(Controls).move));
    const server = serverOf(armed([predict([system('steer', [write(Transform2)], steer)]), turn]));
    server.world.columnsOf(Transform2);
    server.step({ actions: [[0.25], [1]] });
    const expected = { turret: 0.25, l0: 0.25, r0: 0.25, l1: 1, r1: 1 };
    expect([byName(server.world, 'x', Transform2), byName(server.world, 'roll')]).toEqual([
      expected,
      expected,
    ]);
    expect(compiled).toBe(1);
  });

  test('a child acts for its owner, and ownedBy lists the holders', () => {
    const { world } = serverOf(armed([]));
    const [left, right] = ownedBy(world, 1);
    expect([left, right].map((gun) => world.get(gun, Gun).name)).toEqual(['l1', 'r1']);
    expect([world.spawn(childOf(left)), world.spawn(), null].map((one) => ownerOf(world, one))).toEqual([
      1,
      null,
      null,
    ]);
  });

  const fire = system('fire', [write(Gun)], (tick, gun, by) => {
    gun.roll = tick.random.next() + tick.stream('kick').next();
    for (let i = 0; i < 2; i++) tick.spawn(Bullet({ spread: tick.random.next() }));
    tick.emit(Shot, { by });
  });
  const recoil = on(
    'recoil',
    Shot,
    (tick, { by }) => void (tick.write(by, Gun).shots = tick.random.integer(0, 1e9)),
  );
  const bulletsOf = (world, player) =>
    ownedBy(world, player)
      .filter((one) => world.has(one, Bullet))
      .map((one) => JSON.stringify([copy(world.get(one, SpawnKey)), copy(world.get(one, Bullet))]))
      .sort();
  const keysOf = (events, player) =>
    events.flatMap((one) => (one.player === player ? [one.key] : [])).sort((a, b) => a - b);

  test('a client draws, spawns and emits as the server does, whatever its slots', () => {
    // The handler comes first, so each event waits a tick for it.
    const server = serverOf(armed(predict([recoil, fire])));
    const { client, world } = clientOf(server, 1);
    for (let tick = 0; tick < 3; tick++) {
      const [{ events }, guess] = [server.step(), client.predict()];
      expect(new Set(keysOf(events, 1)).size).toBe(2);
      expect(keysOf(guess.events, 1)).toEqual(keysOf(events, 1));
      expect(guess.spawned).toHaveLength(4);
    }
    for (const field of ['roll', 'shots']) {
      const { l1, r1 } = byName(server.world, field);
      expect(byName(world, field)).toEqual({ turret: 0, l0: 0, r0: 0, l1, r1 });
      expect(new Set(Object.values(byName(server.world, field))).size).toBe(5);
    }
    expect(new Set(bulletsOf(server.world, 1)).size).toBe(12);
    expect(bulletsOf(world, 1)).toEqual(bulletsOf(server.world, 1));
    expect(world.count([Bullet, Predicted])).toBe(12);
  });

  test("only a player's predicted draws follow from the public part of the seed", () => {
    const Deal = timer('Deal', {
      seconds: 0,
      run: (tick) => void (tick.write(Deck).top = tick.random.next()),
    });
    const [one, other] = ['open/a', 'open/b'].map((seed) => {
      const server = serverOf(armed([predict([fire]), recoil]), { seed });
      server.world.add(ownedBy(server.world, 0)[0], Deal);
      server.step();
      return server.world;
    });
    expect(byName(one, 'roll').l0).toBe(byName(other, 'roll').l0);
    expect(byName(one, 'roll').turret).not.toBe(byName(other, 'roll').turret);
    expect(byName(one, 'shots').l0).not.toBe(byName(other, 'shots').l0);
    expect(one.get(Deck).top).not.toBe(other.get(Deck).top);
    expect(publicSeedOf('open/a')).toBe('open');
    expect(publicSeedOf('secret')).toMatch(/^[\da-f]{16}$/);
  });

  test("a replicated timer of nobody's deals in secret, and its spawns and events are nobody's", () => {
    const Round = timer('Round', {
      seconds: 0,
      run: (tick) =>
        tick.each([write(Gun)], (gun, by) => {
          gun.roll = tick.random.next();
          gun.shots = tick.stream('deck').integer(0, 1e9);
          tick.spawn(Bullet);
          tick.emit(Shot, { by });
        }),
    });
    const [one, other] = ['open/a', 'open/b'].map((seed) => {
      const server = serverOf(armed([], [Round]), { seed });
      server.world.spawn(Round);
      expect(server.step().events.map(({ player }) => player)).toEqual(Array(5).fill(undefined));
      return server.world;
    });
    for (const field of ['roll', 'shots']) expect(byName(one, field).l0).not.toBe(byName(other, field).l0);
    expect([one.count([Bullet]), one.count([Bullet, Owner])]).toEqual([5, 0]);
  });

  test("an owner's event that could reach nobody is refused", () => {
    const Dealt = event('Dealt', { card: string() });
    const Shown = event('Shown', { to: list(entity()) });
    const marks = [Dealt, Shown].map((kind) => replicate(kind, { to: 'owner' }));
    const tell = (kind) => system('tell', [Gun], (tick) => tick.emit(kind));
    const run = (systems) => serverOf(armed(systems, marks)).step();
    expect(codeOf(() => run([tell(Dealt)]))).toBe('event-unaddressed');
    for (const systems of [[tell(Shown)], predict([tell(Dealt)])])
      expect(run(systems).events).toHaveLength(5);
  });

  test('an owner still acts after the visited entity is despawned, and inside an inner loop', () => {
    const burst = system('burst', [Gun], (tick, _, gun) => {
      if (tick.get(gun, Gun).name !== 'r1') return;
      tick.despawn(gun);
      tick.each([Gun], () => void tick.spawn(Bullet));
    });
    const server = serverOf(armed(predict([burst])));
    server.step();
    expect(server.world.all([Bullet]).map((one) => ownerOf(server.world, one))).toEqual([1, 1, 1, 1]);
  });

  test('a spawn that names its owner is predicted with nobody acting', () => {
    const supply = system('supply', (tick) =>
      tick.players.forEach((player) => tick.spawn(Bullet, Owner({ player }))),
    );
    const server = serverOf(armed(predict([supply])));
    const { client, world } = clientOf(server, 1);
    server.step();
    expect(client.predict().spawned).toEqual(world.all([Bullet]));
    expect(bulletsOf(world, 1)).toEqual([bulletsOf(server.world, 1)[0]]);
  });

  test('a prefab is one spawn, whose parts are predicted and know their source', () => {
    const content = new Content(
      sourceOf({ 'rocket.prefab': [{ id: 'rocket' }, { id: 'fin', parent: 'rocket' }] }),
    );
    const launch = system('launch', [Gun], (tick) => void tick.spawn(prefab('rocket')));
    const { client, world } = clientOf(serverOf(armed(predict([launch])), { content }), 0);
    expect(client.predict().spawned).toHaveLength(2);
    expect([world.count([Instance, Predicted]), world.count([Instance, SpawnKey])]).toEqual([4, 2]);
  });
});

describe('a client', () => {
  test('runs only predicted systems, whose writing queries see only what it predicts', () => {
    const seen = [];
    const look = system('look', (tick) => {
      tick.each([Gun], () => seen.push('read'));
      tick.each([write(Gun)], (gun) => gun.shots++);
      tick.columns([write(Gun)], ({ roll }, start, end) => roll.fill(7, start, end));
      tick.spawn(Bullet);
    });
    const { client, world } = clientOf(
      serverOf(armed([predict([look]), system('wave', () => seen.push('wave'))])),
      0,
    );
    expect(client.predict().spawned).toEqual([]);
    expect(seen).toEqual(Array(5).fill('read'));
    expect(byName(world, 'shots')).toEqual({ turret: 0, l0: 1, r0: 1, l1: 0, r1: 0 });
    expect(byName(world, 'roll')).toEqual({ turret: 0, l0: 7, r0: 7, l1: 0, r1: 0 });
    expect(world.count([Bullet])).toBe(0);
  });

  test('says that a component which it lacks may need listing', () => {
    const Mana = component('Mana', { left: number() });
    const cast = system('cast', [Gun], (tick, _, gun) => void tick.get(gun, Mana));
    const { client } = clientOf(serverOf(armed(predict([cast]))), 0);
    const { code, message } = thrownBy(() => client.predict());
    expect(code).toBe('component-missing');
    expect(message).toMatch(/^On a client, system "cast".*has no Mana.*online\({ replicate }\)/);
  });

  test('tells only predicted scripts of an event', () => {
    const Flinch = script('Flinch', {}).onAny(Shot, (tick, _, __, gun) => void tick.write(gun, Gun).shots++);
    const bang = system('bang', (tick) => tick.emit(Shot));
    const { client, world } = clientOf(serverOf(armed(predict([bang, Flinch]))), 0);
    for (const gun of world.all([Gun])) world.add(gun, Flinch);
    client.predict();
    expect(byName(world, 'shots')).toEqual({ turret: 0, l0: 1, r0: 1, l1: 0, r1: 0 });
  });

  test('hides what it despawns, which is gone to the rules until it is revived', () => {
    const alive = [];
    let turret;
    const wreck = system('wreck', (tick) => {
      if (tick.number === 1) tick.despawn(turret);
      alive.push([tick.isAlive(turret), tick.has(turret, Gun), tick.count([Gun])]);
    });
    const server = serverOf(armed(predict([wreck])));
    const { client, world, twin } = clientOf(server, 0);
    turret = twin(server.world.first([Gun]));
    expect(client.predict().despawned).toEqual([turret]);
    expect([world.isAlive(turret), world.isActive(turret)]).toEqual([true, false]);
    client.revive(turret);
    client.predict();
    expect(alive).toEqual([
      [false, false, 4],
      [true, true, 5],
    ]);
  });

  test('advances the replicated timers, tweens, scripts and sequences of what it owns, as the server does', () => {
    const bump = (amount) => (tick, gun) => void (tick.write(gun, Gun).roll += amount + tick.random.next());
    const Reload = timer('Reload', { seconds: 0.05, loop: true, run: bump(1) });
    const Secret = timer('Secret', { seconds: 0.05, run: (tick, gun) => tick.add(gun, Dead) });
    const Drift = script('Drift', {}, { update: (tick, _, gun) => bump(10)(tick, gun) });
    const Combo = sequence('Combo', {}, ({ wait, call }) => [
      wait(0.05),
      call((tick, _, gun) => bump(100)(tick, gun)),
    ]);
    const dash = system('dash', [Gun], (tick, _, gun) => {
      if (tick.number === 2) tween(tick, gun, Transform2, { to: { x: 6 }, seconds: 0.2 });
    });
    const server = serverOf(armed(predict([Drift, Combo, dash]), [Reload, Drift, Combo]));
    for (const gun of server.world.all([Gun])) server.world.add(gun, Reload, Secret, Drift, Combo);
    const { client, world } = clientOf(server, 1);
    for (const gun of world.all([Gun])) world.add(gun, Secret);
    for (let tick = 0; tick < 8; tick++) {
      server.step();
      client.predict();
    }
    for (const [field, kind] of [
      ['roll', Gun],
      ['x', Transform2],
    ]) {
      const { l1, r1 } = byName(server.world, field, kind);
      expect(l1).toBeGreaterThan(kind === Gun ? 182 : 1);
      expect(byName(world, field, kind)).toEqual({ turret: 0, l0: 0, r0: 0, l1, r1 });
    }
    expect([server.world.count([Dead]), world.count([Dead])]).toEqual([5, 0]);
  });
});

describe('rewind', () => {
  const walk = system('walk', [write(Transform2), Gun], (tick, at, _, gun) => {
    if (tick.number === 12) teleport(tick, gun, { x: 100 });
    else at.x++;
  });
  const aim = system('aim', [write(Gun), Owner], (tick, gun) => {
    gun.roll = rewind(tick, (past) => past.get(past.first([Gun]), Transform2).x);
  });
  const definition = {
    ...armed([walk, predict([aim])]),
    online: online({ replicate: [Gun, Transform2], rewind: { targets: [Gun] } }),
  };

  test('goes by the acting player, never before a spawn, and not part of the way through a teleport', () => {
    const server = serverOf(definition);
    const seen = (...viewDelays) => {
      server.step({ viewDelays });
      const { l0, l1 } = byName(server.world, 'roll');
      return [l0, l1];
    };
    expect(seen(0.5, 9)).toEqual([0.5, 0]);
    while (server.tick < 13) server.step();
    expect(seen(2.5, 1.5)).toEqual([11, 100.5]);
  });

  test('is the same after a snapshot or a save, and in a replay', () => {
    const server = serverOf(definition);
    const provenance = { project: 'p', fingerprint: 'f' };
    for (let tick = 0; tick < 5; tick++) server.step();
    const saved = JSON.stringify(encodeWorld(server.world));
    const copies = [
      server.fork(),
      new Simulation(server.rules, decodeWorld(JSON.parse(saved), server.rules.findKind)),
    ];
    const recorder = new Recorder(server, provenance);
    for (const viewDelays of [[3.25, 1], undefined, [null, 4.5]])
      for (const one of [recorder, ...copies]) one.step({ viewDelays });
    expect(byName(server.world, 'roll').l1).toBe(3.5);
    const playback = new Playback(server.rules, parseReplay(JSON.stringify(recorder.replay())), provenance);
    while (!playback.done) playback.step();
    expect(playback.divergence).toBeUndefined();
    for (const one of [...copies, playback.simulation]) expect(one.hash()).toBe(server.hash());
  });

  test('moves only what is near a given ray, then or now', () => {
    let seen;
    const look = system('look', (tick) => {
      const xFor = (origin, direction) =>
        rewind(tick, 0, (past) => past.get(past.first([Gun]), Transform2).x, {
          origin,
          direction,
          radius: 1,
        });
      const up = { x: 0, y: 2 };
      seen = [xFor({ x: 2, y: -9 }, up), xFor({ x: 8, y: -9 }, up), xFor({ x: 5, y: -9 }, up)];
      seen.push(xFor({ x: 2, y: 9 }, up), xFor({ x: 2, y: 0.5 }));
    });
    const server = serverOf({ ...definition, systems: [walk, look] });
    while (server.tick < 8) server.step({ viewDelays: [6] });
    expect(seen).toEqual([2, 2, 8, 8, 2]);
  });

  test('says what to add when no poses are kept', () => {
    expect(codeOf(() => serverOf(armed([aim])).step())).toBe('rewind-unset');
  });
});

describeMovers({
  name: 'collide',
  physics: collide,
  castRay: castRay2,
  Transform: Transform2,
  RigidBody: Body2,
  RigidCharacter: Character2,
  at: (x, y, rotation = 0) => Transform2({ x, y, rotation }),
  box: (width, height, more) => Collider2({ width, height, ...more }),
  ball: (radius) => Collider2({ shape: 'circle', radius }),
});
