import { describe, expect, test } from 'vitest';
import {
  blob,
  boolean,
  childOf,
  component,
  copy,
  entity,
  findEntity,
  findInside,
  includeInactive,
  integer,
  isSceneLoaded,
  KeyframePlayer,
  keyframes,
  list,
  loadScene,
  mapLevel,
  Material,
  TileLayer,
  map,
  number,
  oneOf,
  online,
  Owner,
  ownerOf,
  Quat,
  Random,
  replicate,
  resource,
  rules,
  Sprite,
  SpriteAnimator,
  string,
  system,
  tag,
  teleport,
  track,
  Transform2,
  Transform3,
  unloadScene,
  WorldTime,
  group,
  type Entity,
  type OnlineOptions,
} from '../../../src/index.ts';
import { assetHandle } from '../../../src/core/assets/index.ts';
import { BitReader, Malformed } from '../../../src/net/wire/index.ts';
import { Fixture, Predicted } from '../../../src/sim/authority/index.ts';
import { Teleported } from '../../../src/sim/transform/index.ts';
import { Rig, type Viewer } from './rig.ts';

const Health = component('Health', {
  points: integer(100),
  alive: boolean(true),
  mood: oneOf(['calm', 'angry']),
});
const Aim = component('Aim', { target: entity(), friends: list(entity()) });
const Hand = component('Hand', { size: integer(), cards: list(string()), pin: number() });
const Ammo = component('Ammo', { rounds: integer() });
const Notes = component('Notes', { text: string(), grid: blob(Uint16Array), stock: map(string(), number()) });
const Paint = component('Paint', { shade: integer(), twin: entity() });
const Stunned = tag('Stunned');
const Score = resource('Score', { points: integer(), names: list(string()) });

const POSE = replicate(Transform3, { precision: { x: 0.01, y: 0.01, z: 0.01, rotation: 0.01 } });
const LISTED = [
  POSE,
  Transform2,
  Health,
  Aim,
  Notes,
  Stunned,
  Score,
  replicate(Hand, { ownerOnly: ['cards', 'pin'] }),
  replicate(Ammo, { to: 'owner' }),
];

const level = assetHandle('scene', 'level');
const cart = assetHandle('prefab', 'cart');
const walls = Array.from({ length: 500 }, (_, i) => ({
  id: `wall${i}`,
  Transform3: { x: i * 1.2345 },
  Paint: { shade: i },
  Health: { points: 7 },
}));
const CART = {
  handle: cart,
  data: {
    entities: [
      { id: 'cart', Transform3: {}, Paint: { shade: 3, twin: 'wheel' } },
      { id: 'wheel', parent: 'cart', Transform3: { y: -1 }, Paint: { shade: 4, twin: 'cart' } },
    ],
  },
};
const ASSETS = [{ handle: level, data: { entities: walls } }, CART];

function rigOf(
  options: Partial<OnlineOptions> = {},
  assets: ConstructorParameters<typeof Rig>[1] = [CART],
): Rig {
  const systems = [group('play', [system('idle', () => {})])];
  return new Rig(rules({ systems, online: online({ replicate: LISTED, sendRate: 60, ...options }) }), assets);
}

const at = (viewer: Viewer, one: Entity) => copy(viewer.world.get(viewer.local(one), Transform3));
const has = (viewer: Viewer, one: Entity) => viewer.world.isAlive(viewer.local(one) ?? null);

describe('state', () => {
  test('is rounded for others, exact for the owner, and free while nothing changes', () => {
    const rig = rigOf();
    const [owner, other] = [rig.join(0), rig.join(1)];
    const rotation = Quat.fromEuler(0.3, 2, -1);
    const hero = rig.world.spawn(
      Owner({ player: 0 }),
      Transform3({ x: Math.PI, rotation }),
      Paint({ shade: 9 }),
    );
    const hash = rig.step(3).simulation.hash();
    rig.replicator.capture();
    expect(rig.simulation.hash()).toBe(hash);
    expect(at(owner, hero)).toEqual(copy(rig.world.get(hero, Transform3)));
    expect(at(other, hero).x).toBeCloseTo(3.14, 10);
    expect(Quat.angleBetween(at(other, hero).rotation, rotation)).toBeLessThanOrEqual(0.005);
    expect(other.world.has(other.local(hero), Paint)).toBe(false);
    expect([...owner.replica.owned]).toEqual([owner.local(hero)]);
    expect(owner.replica.ownedTick).toBe(3);
    expect(rig.cost(other, 20, () => rig.world.write(hero, Transform3))).toBe(0);
  });

  test('of smooth motion costs under four bytes an entity, with acknowledgements 100 ms late', () => {
    const rig = rigOf({ bytesPerSecond: Infinity });
    const viewer = rig.join(0, { delay: 3 });
    const flock = Array.from({ length: 50 }, () => rig.world.spawn(Transform3));
    const move = (tick: number) =>
      flock.forEach((bird, i) => {
        const angle = i + tick / 200;
        const pose = { x: 20 * Math.cos(angle), y: Math.sin(4 * angle), z: 20 * Math.sin(angle) };
        rig.world.add(bird, Transform3({ ...pose, rotation: Quat.fromEuler(i, tick / 40, 1) }));
      });
    rig.step(20, move);
    expect(rig.cost(viewer, 30, move) / 30 / 50).toBeLessThan(4);
  });

  test('of a crowd arrives whole, when clients share stretches of it that packets and budgets cut', () => {
    const slotOf = (one: Entity) => one % 1024;
    const interest = (_: unknown, player: number, one: Entity) => (slotOf(one) + 25 * player) % 130 < 100;
    const rig = rigOf({ interest, bytesPerSecond: 90_000 });
    const random = new Random(5);
    const crowd = Array.from({ length: 260 }, (_, i) =>
      rig.world.spawn(Transform3, ...(i % 50 === 7 ? [Health] : [])),
    );
    const viewers = [0, 1, 2].map((player) => rig.join(player, { delay: player, loss: 0.1 * player }));
    const isExact = (viewer: Viewer) =>
      crowd.every(
        (one) => !has(viewer, one) || Math.abs(at(viewer, one).x - rig.world.get(one, Transform3).x) < 0.0051,
      );
    // Long enough for each entity's history to go round.
    rig.step(56, (tick) => {
      for (const [i, one] of crowd.entries())
        if (random.next() < 0.97)
          rig.world.write(one, Transform3).x += random.next() * (tick % 16 < 3 ? 1e6 : i);
    });
    expect(viewers[0]!.packets.length).toBeGreaterThan(60);
    rig.step(30);
    for (const viewer of viewers) {
      expect([viewer.world.entityCount, isExact(viewer)]).toEqual([200, true]);
      expect(viewer.replica.digest()).toEqual(viewer.feed.digest());
    }
  });

  test('of a fixture is exact for everyone, and rounded once it is one no more', () => {
    const rig = rigOf({ replicate: [POSE, Fixture] });
    const viewer = rig.join(0);
    const wall = rig.world.spawn(Transform3({ x: Math.PI }), Fixture);
    expect(rig.step(2) && at(viewer, wall).x).toBe(Math.PI);
    rig.world.remove(wall, Fixture);
    expect(rig.step(2) && at(viewer, wall).x).toBeCloseTo(3.14, 10);
  });

  test("includes resources and the engine's own, unlisted", () => {
    const rig = rigOf();
    const viewer = rig.join(null);
    rig.simulation.step({ joins: [2, 5] });
    rig.step(1, () => {
      rig.world.write(Score).names.push('Ada');
      rig.world.write(WorldTime).scale = 0.5;
      rig.world.pause('play');
    });
    expect(viewer.world.get(Score).names).toEqual(['Ada']);
    expect(viewer.world.get(WorldTime).scale).toBe(0.5);
    expect(viewer.simulation.players).toEqual([2, 5]);
    expect((viewer.world as Rig['world']).isPaused('play')).toBe(true);
    expect(viewer.simulation.tick).toBe(0);
  });

  test('repeats a spawn and a removal until they get through', () => {
    const rig = rigOf();
    const viewer = rig.join(0);
    const old = rig.world.spawn(Health);
    rig.step(2);
    viewer.conditions.loss = 1;
    const young = rig.world.spawn(Health);
    rig.world.despawn(old);
    rig.step(300);
    expect([has(viewer, old), has(viewer, young)]).toEqual([true, false]);
    viewer.conditions.loss = 0;
    rig.step(12);
    expect([has(viewer, old), has(viewer, young)]).toEqual([false, true]);
  });

  test('keeps private fields from all but the owner, through a change of owner', () => {
    const rig = rigOf();
    const [first, second, spectator] = [rig.join(0), rig.join(1), rig.join(null)];
    const twin = rigOf();
    const twins = [twin.join(0), twin.join(1), twin.join(null)];
    // The two servers differ in nothing but secrets, so whoever isn't told any gets the same bytes from both.
    const [hand] = [rig, twin].map((one, i) => {
      const holder = one.world.spawn(Owner({ player: 0 }), Transform3);
      const held = one.world.spawn(
        childOf(holder),
        Hand({ size: 1, cards: ['ace'], pin: 1 }),
        Ammo({ rounds: 5 }),
      );
      one.step(3);
      one.step(3, () => (one.world.write(holder, Owner).player = 1));
      one.step(9, (tick) =>
        one.world.add(
          held,
          Hand({ size: 2, cards: ['king'.repeat(1 + 200 * i)], pin: tick * i }),
          Ammo({ rounds: i }),
        ),
      );
      return held;
    });
    const handOf = (viewer: Viewer) => copy(viewer.world.get(viewer.local(hand!), Hand));
    expect(handOf(second)).toEqual({ size: 2, cards: ['king'], pin: 0 });
    expect(twins[1]!.world.get(twins[1]!.local(hand!), Hand).cards[0]).toHaveLength(804);
    for (const [viewer, other] of [
      [first, twins[0]!],
      [spectator, twins[2]!],
    ] as const) {
      expect(handOf(viewer)).toEqual({ size: 2, cards: [], pin: 0 });
      expect(viewer.world.has(viewer.local(hand!), Ammo)).toBe(false);
      expect([viewer.packets, viewer.messages]).toEqual([other.packets, other.messages]);
    }
  });

  test('sends a large value reliably, and then only what differs', () => {
    const rig = rigOf();
    const viewer = rig.join(0);
    const stock = Array.from({ length: 300 }, (_, i) => [`item ${i}`, i] as const);
    const notes = rig.world.spawn(
      Notes({ text: 'x'.repeat(3000), grid: new Uint16Array(5000).fill(9), stock }),
    );
    rig.step(30);
    const cost = rig.cost(viewer, 10, (tick) => {
      if (tick !== 31) return;
      const own = rig.world.write(notes, Notes);
      own.grid[4000] = 1;
      own.text += '!';
      own.stock.set('item 7', 0.5).set('new', 1);
    });
    expect(copy(viewer.world.get(viewer.local(notes), Notes))).toEqual(copy(rig.world.get(notes, Notes)));
    expect(cost).toBeLessThan(120);
    expect(Math.max(...viewer.packets.map(({ length }) => length))).toBeLessThan(100);
  });

  test('sends reliably an entity whose fields together fit no packet', () => {
    const Wide = component(
      'Wide',
      Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`n${i}`, number()])),
    );
    const rig = rigOf({ replicate: [Wide] });
    const viewer = rig.join(0);
    const wide = rig.world.spawn(
      Wide(Object.fromEntries(Wide.schema.names.map((name, i) => [name, i + 0.1]))),
    );
    rig.step(2).step(2, (tick) => (rig.world.write(wide, Wide).n3 = tick));
    expect(copy(viewer.world.get(viewer.local(wide), Wide))).toEqual(copy(rig.world.get(wide, Wide)));
    expect(viewer.messages).toHaveLength(1);
  });

  test("carries a material's parameters, and rounds the fractions in a list", () => {
    const Trail = component('Trail', { points: list(number()) });
    const rig = rigOf({ replicate: [Material, replicate(Trail, { precision: 0.5 })] });
    const viewer = rig.join(0);
    const comet = rig.world.spawn(
      Material({ params: { glow: 0.1, on: true } as never }),
      Trail({ points: [1.1, 2.4] }),
    );
    rig.step(2);
    expect(viewer.world.get(viewer.local(comet), Material).params).toEqual({ glow: 0.1, on: true });
    expect(viewer.world.get(viewer.local(comet), Trail).points).toEqual([1, 2.5]);
    expect(rig.cost(viewer, 3, () => (rig.world.write(comet, Trail).points[0] = 0.9))).toBe(0);
  });

  test('is let go of by a client that reads and never shows', () => {
    const rig = rigOf();
    rig.every = 8;
    const viewer = rig.join(0);
    const mover = rig.world.spawn(Transform2);
    rig.step(16);
    viewer.isShowing = false;
    rig.step(640, (tick) => (rig.world.write(mover, Transform2).x = tick));
    const known = (tick: number) => viewer.replica.truthOf(viewer.local(mover), tick)?.tick;
    expect([known(300), known(656)]).toEqual([undefined, 656]);
  });

  test('keeps handles over a reconnection, and drops what went meanwhile', () => {
    const rig = rigOf();
    const viewer = rig.join(0);
    const [stays, goes] = [rig.world.spawn(Health), rig.world.spawn(Health)];
    const handle = (rig.step(2), viewer.local(stays));
    viewer.reconnect();
    rig.world.despawn(goes);
    expect(viewer.replica.complete).toBe(false);
    rig.step(3);
    expect([viewer.replica.complete, viewer.local(stays), has(viewer, goes)]).toEqual([true, handle, false]);
  });

  test('takes nothing from a malformed packet', () => {
    const rig = rigOf();
    const viewer = rig.join(0);
    rig.step(2);
    viewer.conditions.loss = 1;
    rig.step(1, () => [1, 2, 3].map((x) => rig.world.spawn(Transform3({ x }), Notes({ text: 'hello' }))));
    const digest = viewer.replica.digest();
    expect(() => viewer.replica.read(new BitReader(viewer.packets.at(-1)!.slice(0, -3)))).toThrow(
      expect.any(Malformed),
    );
    expect(viewer.replica.digest()).toEqual(digest);
  });
});

describe('showing', () => {
  test('blends what is continuous, and neither what is discrete nor a teleport', () => {
    const rig = rigOf();
    rig.every = 2;
    const viewer = rig.join(0);
    viewer.isShowing = false;
    const runner = rig.world.spawn(Transform2, Health);
    rig.step(8, (tick) => {
      rig.world.add(
        runner,
        Health({ points: tick }),
        Transform2({ x: tick + (tick > 6 ? 100 : 0), rotation: tick > 2 ? -3 : 3 }),
      );
    });
    const shown = (time: number) => {
      viewer.replica.show(time);
      const local = viewer.local(runner);
      return { ...copy(viewer.world.get(local, Transform2)), ...copy(viewer.world.get(local, Health)) };
    };
    expect(shown(3)).toMatchObject({ x: 3, points: 2 });
    expect(Math.abs(shown(3).rotation)).toBeCloseTo(Math.PI);
    expect(shown(4.5)).toMatchObject({ x: 4.5, points: 4 });

    const leaper = rigOf();
    const watcher = leaper.join(0, { behind: 1.5 });
    const jumper = leaper.world.spawn(Transform2);
    leaper.step(4).step(1, () => teleport(leaper.world, jumper, { x: 50 }));
    const seen = () => (
      leaper.step(),
      [
        watcher.world.get(watcher.local(jumper), Transform2).x,
        watcher.world.has(watcher.local(jumper), Teleported),
      ]
    );
    expect([seen(), seen(), seen()]).toEqual([
      [0, false],
      [50, true],
      [50, false],
    ]);
  });

  test("delays others' spawns and removals, but not the client's own", () => {
    const rig = rigOf();
    const viewer = rig.join(0, { behind: 4 });
    rig.step(5);
    const [mine, theirs] = [0, 1].map((player) => rig.world.spawn(Owner({ player })));
    const both = () => [has(viewer, mine!), has(viewer, theirs!)];
    expect([rig.step(1) && both(), rig.step(4) && both()]).toEqual([
      [true, false],
      [true, true],
    ]);
    rig.world.despawnAll([Owner]);
    expect([rig.step(1) && both(), rig.step(4) && both()]).toEqual([
      [false, true],
      [false, false],
    ]);
  });

  test('undoes what else writes, except to what is predicted', () => {
    const rig = rigOf();
    const viewer = rig.join(0);
    const crate = rig.world.spawn(Transform3({ x: 1 }), Health);
    rig.step(3);
    const { world, replica } = viewer;
    const local = viewer.local(crate);
    const meddle = () => {
      world.write(local, Transform3).x = 9;
      world.write(Score).points = 9;
      world.remove(local, Health);
      world.add(local, Stunned);
      rig.step();
      return [
        at(viewer, crate).x,
        world.get(Score).points,
        world.has(local, Health),
        world.has(local, Stunned),
      ];
    };
    expect(meddle()).toEqual([1, 0, true, false]);
    world.add(local, Predicted);
    expect(meddle()).toEqual([9, 0, false, true]);
    expect(replica.truthOf(local)!.components.get(Transform3)).toMatchObject({ x: 1 });
    world.remove(local, Predicted);
    expect(rig.step() && at(viewer, crate).x).toBe(1);
  });
});

describe('a budget', () => {
  test('is kept, serves the own entity at every update, and starves nothing', () => {
    const urgent = new Set<Entity>();
    const rig = rigOf({
      bytesPerSecond: 6000,
      priority: (_world, _player, one) => (urgent.has(one) ? 4 : 1),
    });
    const viewer = rig.join(0);
    const hero = rig.world.spawn(Owner({ player: 0 }), Health);
    const crowd = Array.from({ length: 100 }, () => rig.world.spawn(Transform2));
    for (const one of crowd.slice(0, 10)) urgent.add(one);
    const updates = crowd.map(() => new Set<number>());
    const move = (tick: number) => {
      expect(viewer.replica.ownedTick).toBe(tick === 1 ? -1 : tick - 1);
      rig.world.write(hero, Health).points = tick;
      for (const [i, one] of crowd.entries()) {
        rig.world.write(one, Transform2).x = tick / 7;
        if (has(viewer, one)) updates[i]!.add(viewer.replica.truthOf(viewer.local(one))!.tick);
      }
    };
    rig.step(120, move);
    expect(viewer.bytes).toBeLessThan(12_000);
    expect(viewer.bytes).toBeGreaterThan(10_000);
    expect(viewer.world.get(viewer.local(hero), Health).points).toBe(120);
    expect(Math.min(...updates.map(({ size }) => size))).toBeGreaterThan(3);
    expect(updates[0]!.size / updates[50]!.size).toBeGreaterThan(3);
  });
});

describe('interest', () => {
  test('by distance has a margin, follows the player, and mends references', () => {
    const rig = rigOf({ interest: { distance: 50 } });
    const [viewer, spectator] = [rig.join(0), rig.join(null)];
    const far = rig.world.spawn(Transform3({ x: 70 }));
    const hat = rig.world.spawn(childOf(far), Transform3);
    const hero = rig.world.spawn(Owner({ player: 0 }), Transform3, Aim({ target: far, friends: [far] }));
    const aim = () => copy(viewer.world.get(viewer.local(hero), Aim));
    const walkTo = (x: number) => (
      rig.step(2, () => (rig.world.write(hero, Transform3).x = x)),
      [has(viewer, far), has(viewer, hat)]
    );
    expect(walkTo(15)).toEqual([false, false]);
    expect([aim(), has(spectator, far)]).toEqual([{ target: null, friends: [null] }, true]);
    expect(rig.world.isAlive(viewer.feed.entityOf(far))).toBe(false);
    expect([walkTo(25), walkTo(15), walkTo(5), walkTo(25)].map(String)).toEqual([
      'true,true',
      'true,true',
      'false,false',
      'true,true',
    ]);
    expect(aim()).toEqual({ target: viewer.local(far), friends: [viewer.local(far)] });
    expect(viewer.world.parentOf(viewer.local(hat))).toBe(viewer.local(far));
  });

  test('by rule is asked again about what has not changed', () => {
    const rig = rigOf({ interest: (world, player) => world.get(Score).points === player });
    const viewers = [rig.join(0), rig.join(1)];
    const secret = rig.world.spawn(Health);
    const sees = () => (rig.step(2), viewers.map((viewer) => has(viewer, secret)));
    expect(sees()).toEqual([true, false]);
    rig.world.write(Score).points = 1;
    expect(sees()).toEqual([false, true]);
  });
});

describe('content', () => {
  test('of a scene costs a few bytes in all, and arrives exact, with what is not replicated', () => {
    const rig = rigOf({ interest: { distance: 5 } }, ASSETS);
    loadScene(rig.world, level);
    rig.world.despawn(findEntity(rig.world, 'wall5')!);
    rig.world.write(findEntity(rig.world, 'wall9')!, Health).points = 1;
    const viewer = rig.join(0);
    expect(rig.cost(viewer, 3)).toBeLessThan(60);
    const { world } = viewer;
    const last = findEntity(world, 'wall499')!;
    expect([world.count([Paint]), findEntity(world, 'wall5'), isSceneLoaded(world as never, level)]).toEqual([
      499,
      null,
      true,
    ]);
    expect([world.get(last, Transform3).x, world.get(last, Paint).shade]).toEqual([499 * 1.2345, 499]);
    expect(world.get(findEntity(world, 'wall9')!, Health).points).toBe(1);
    unloadScene(rig.world, level);
    expect(rig.step(10) && world.entityCount).toBe(0);
  });

  test("of a prefab keeps its references, wherever its entities' slots fall", () => {
    const rig = rigOf();
    const viewer = rig.join(0);
    const [gap] = [rig.world.spawn(), rig.world.spawn()];
    rig.world.despawn(gap);
    const carts = [1, 2].map((x) => rig.world.spawn(cart, Transform3({ x })));
    rig.step(2);
    for (const local of carts.map((one) => viewer.local(one))) {
      const wheel = findInside(viewer.world, local, 'wheel')!;
      expect([local, wheel].map((one) => copy(viewer.world.get(one, Paint)))).toEqual([
        { shade: 3, twin: wheel },
        { shade: 4, twin: local },
      ]);
    }
  });

  test("of a map's level comes from the client's own copy, and only its edits are sent", () => {
    const atlas = assetHandle('map', 'maps/atlas');
    const levels = ['east', 'west'].map((name, shade) => ({
      name,
      entities: [{ id: 'ground', TileLayer: { level: name }, Paint: { shade } }],
    }));
    const rig = rigOf({}, [{ handle: atlas, data: { levels } }]);
    const viewer = rig.join(0);
    loadScene(rig.world, mapLevel(atlas, 'west'));
    const ground = findEntity(rig.world, 'ground')!;
    rig.step(2).step(2, () => rig.world.write(ground, TileLayer).edits.tiles.set(3, 'ĀĀā'));
    expect(viewer.world.get(viewer.local(ground), Paint).shade).toBe(1);
    expect(copy(viewer.world.get(viewer.local(ground), TileLayer))).toEqual(
      copy(rig.world.get(ground, TileLayer)),
    );
  });

  test('that has not arrived holds back the acknowledgement, and is asked for', () => {
    const rig = rigOf({}, [{ ...CART, bundle: 'vehicles' }]);
    const viewer = rig.join(0);
    const data = viewer.simulation.content.source.data as Record<string, string>;
    const text = data['given/cart']!;
    delete data['given/cart'];
    rig.step(2, () => rig.world.load('vehicles'));
    const made = rig.world.spawn(cart);
    rig.step(3);
    expect([has(viewer, made), [...viewer.replica.wanted], viewer.simulation.bundlesAt(9)]).toEqual([
      false,
      ['vehicles'],
      ['vehicles'],
    ]);
    data['given/cart'] = text;
    expect(rig.step(12) && has(viewer, made)).toBe(true);
  });

  test('that follows from a file of keyframes is free', () => {
    const handle = assetHandle('keyframes', 'bob');
    const keys = [0, 6].map((value, time) => ({ time, value }));
    const data = { loop: true, pingPong: true, tracks: [{ component: 'Transform3', field: 'y', keys }] };
    const rig = new Rig(rules({ online: online({ replicate: [POSE] }) }), [{ handle, data }]);
    const buoy = rig.world.spawn(Transform3, KeyframePlayer({ keyframes: handle }));
    rig.step(130);
    const viewer = rig.join(0);
    rig.step(130);
    expect(rig.cost(viewer, 130)).toBe(0);
    expect([at(viewer, buoy).y, rig.world.get(buoy, Transform3).y]).toEqual([
      expect.closeTo(3),
      expect.closeTo(3),
    ]);
  });

  test('that follows from a clip is free, until it departs from it', () => {
    const Bob = keyframes('Bob', {
      tracks: [
        track(Transform3, 'y', [
          [0, 0],
          [0.5, 6],
        ]),
      ],
      loop: true,
      pingPong: true,
    });
    const sheet = assetHandle('image', 'sheet');
    const rig = new Rig(rules({ online: online({ replicate: [POSE, Sprite] }) }), [
      { handle: sheet, data: {} },
    ]);
    const viewer = rig.join(0);
    const buoy = rig.world.spawn(Transform3, Bob);
    rig.step(70);
    const late = rig.join(1);
    rig.step(2);
    expect(rig.cost(viewer, 135)).toBe(0);
    const heights = () => [viewer, late].map((one) => at(one, buoy).y - rig.world.get(buoy, Transform3).y);
    expect(heights()).toEqual([expect.closeTo(0, 6), expect.closeTo(0, 6)]);
    rig.world.write(buoy, Bob).time = 0.9;
    expect(rig.cost(viewer, 3)).toBeGreaterThan(0);
    expect(heights()).toEqual([expect.closeTo(0, 6), expect.closeTo(0, 6)]);
    rig.world.remove(buoy, Bob);
    rig.step(3);
    expect(heights()).toEqual([expect.closeTo(0, 2), expect.closeTo(0, 2)]);

    const flame = rig.world.spawn(Sprite({ image: sheet }), SpriteAnimator({ to: 3, rate: 10 }));
    rig.step(40);
    expect(rig.cost(viewer, 56)).toBe(0);
    expect(viewer.world.get(viewer.local(flame), Sprite).frame).toBe(rig.world.get(flame, Sprite).frame);
  });
});

describe('under loss, duplication and reordering', () => {
  /** Does one thing at random to the world. */
  function meddle({ world }: Rig, random: Random): void {
    const all = world.all([Transform3, includeInactive]);
    const pick = () => all[Math.floor(random.next() * all.length)]!;
    const roll = (sides: number) => Math.floor(random.next() * sides);
    const one = pick();
    const place = () => Transform3({ x: roll(60), rotation: Quat.fromEuler(roll(7), roll(7), 0) });
    const isAbove = (below: Entity | null): boolean =>
      below !== null && (below === one || isAbove(world.parentOf(below)));
    const deeds = [
      () => world.spawn(place()),
      () => world.spawn(cart, place()),
      () => world.despawn(one),
      () => world.add(one, place()),
      () => world.add(one, Owner({ player: roll(3) })),
      () => world.remove(one, [Owner, Health, Stunned, Hand, Notes][roll(5)]!),
      () => world.add(one, Health({ points: roll(9) }), Stunned, Ammo({ rounds: roll(9) })),
      () => world.add(one, Hand({ size: roll(9), cards: [`${roll(9)}`], pin: random.next() })),
      () => world.add(one, Aim({ target: pick(), friends: [pick()] })),
      () => world.add(one, Notes({ text: 'ab'.repeat(roll(2) * 200 + roll(3)) })),
      () => [pick()].forEach((parent) => isAbove(parent) || world.add(one, childOf(parent))),
      () => world.setActive(one, roll(3) > 0),
      () => world.write(Score).points++,
    ];
    deeds[all.length < 8 ? roll(2) : roll(deeds.length)]!();
    for (const mover of all.slice(0, 4)) if (world.isAlive(mover)) world.write(mover, Transform3).z += 0.13;
  }

  test.each([1, 2, 3, 4])('every client comes to what the server has (seed %i)', (seed) => {
    const rig = rigOf({
      bytesPerSecond: seed % 2 ? 3000 : 64_000,
      ...(seed % 3 ? { interest: { distance: 25 } } : {}),
    });
    rig.every = 1 + (seed % 2);
    const random = new Random(seed);
    const rough = { delay: seed, jitter: 6, loss: 0.33, duplication: 0.2, behind: 12.5 };
    const viewers = [0, 1, null].map((player, i) => rig.join(player, rough, seed * 9 + i));
    rig.step(240, (tick) => {
      meddle(rig, random);
      viewers[1]!.isShowing = tick < 60 || tick > 150;
      if (tick === 100) viewers[0]!.reconnect();
    });
    for (const viewer of viewers) viewer.conditions.loss = 0;
    rig.step(90);
    for (const [player, viewer] of viewers.entries()) {
      const { world, feed, replica } = viewer;
      expect(replica.digest()).toEqual(feed.digest());
      const seen = rig.world.all([Transform3, includeInactive]).filter((one) => feed.sees(one));
      expect(world.entityCount).toBe(seen.length);
      const named = (one: Entity | null | undefined) => (one && feed.sees(one) ? one : undefined);
      const summary = (of: typeof world, one: Entity, name: typeof named, isOwn: boolean) => ({
        z: Math.round(of.get(one, Transform3).z * 100),
        parent: name(of.parentOf(one)),
        target: name(of.find(one, Aim)?.target),
        rest: [
          of.isActive(one),
          of.has(one, Stunned),
          ...[Health, Notes, Owner].map((kind) => copy(of.find(one, kind as never))),
        ],
        secrets: [of.find(one, Hand)?.pin, of.find(one, Ammo)?.rounds].map((secret) =>
          isOwn ? (secret ?? 0) : 0,
        ),
      });
      for (const one of seen) {
        const isOwn = ownerOf(rig.world, one) === player && player < 2;
        const shown = summary(
          world,
          viewer.local(one),
          (local) => (local ? (replica.idOf(local) as Entity) : undefined),
          true,
        );
        expect(shown).toEqual(summary(rig.world, one, named, isOwn));
      }
    }
  });
});
