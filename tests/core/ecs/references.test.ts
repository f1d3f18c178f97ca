import { expect, test } from 'vitest';
import {
  childOf,
  component,
  copy,
  entity,
  integer,
  list,
  map,
  optional,
  record,
  resource,
  string,
  struct,
  union,
  World,
} from 'tickwright';

const cleared = entity({ cleared: true });
const Squad = component('Squad', {
  leader: cleared,
  founder: entity(),
  members: list(cleared),
  pay: map(cleared, integer()),
  posts: list(struct({ holder: cleared, rank: integer() })),
  order: optional(union({ rest: {}, guard: { whom: cleared } })),
});

test('cleared references lose an entity that goes, at any depth, and plain ones keep it', () => {
  const world = new World();
  const [parent, stays] = [world.spawn(), world.spawn()];
  const goes = world.spawn(childOf(parent));
  const squad = world.spawn(
    Squad({
      leader: goes,
      founder: goes,
      members: [goes, stays, null],
      pay: [
        [goes, 1],
        [stays, 2],
      ],
      posts: [{ holder: goes, rank: 3 }],
      order: { kind: 'guard', whom: goes },
    }),
  );
  const before = world.snapshot();
  world.transact(() => {
    world.despawn(parent);
    world.write(squad, Squad).members.push(goes);
  });
  expect(copy(world.get(squad, Squad))).toEqual({
    leader: null,
    founder: goes,
    members: [stays, null],
    pay: new Map([[stays, 2]]),
    posts: [{ holder: null, rank: 3 }],
    order: { kind: 'guard', whom: null },
  });
  world.restore(before);
  expect(world.get(squad, Squad).leader).toBe(goes);
});

test('a resource is cleared too, and only what changed counts as written', () => {
  const Focus = resource('Focus', { target: cleared });
  const world = new World();
  const target = (world.write(Focus).target = world.spawn());
  const changes = world.track(Focus);
  changes.clear();
  world.despawn(world.spawn());
  expect(changes.any).toBe(false);
  world.despawn(target);
  expect([world.get(Focus).target, changes.any]).toEqual([null, true]);
});

test('a map with names for keys takes an object, and a record repeats a schema', () => {
  const Shop = component('Shop', {
    prices: map(string(), struct(record(['buy', 'sell'], integer(1)))),
    ids: map(integer(), integer()),
  });
  const world = new World();
  const shop = world.spawn(Shop({ prices: { tea: { buy: 4 } } }));
  expect([...world.get(shop, Shop).prices]).toEqual([['tea', { buy: 4, sell: 1 }]]);
  expect(() => Shop({ prices: { tea: { buy: 'x' as never } } })).toThrow(/Shop\.prices\.tea\.buy/);
  expect(() => Shop({ ids: { 1: 2 } as never })).toThrow(/a Map or a list of pairs/);
});
