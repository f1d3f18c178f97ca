import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import { DEVELOPMENT } from '#mode';
import { asset, assetHandle } from '../../../src/core/assets/index.ts';
import {
  childOf,
  component,
  copy,
  decodeWorld,
  encodeWorld,
  kindsSoFar,
  resource,
  tag,
  World,
} from '../../../src/core/ecs/index.ts';
import {
  blob,
  integer,
  list,
  map,
  number,
  optional,
  string,
  struct,
  union,
  vec2,
} from '../../../src/core/schema/index.ts';
import { codeOf, thrownBy } from '../../support/errors.ts';

const Card = struct({
  name: string(),
  cost: integer(),
  effect: optional(union({ burn: { turns: integer(2) }, draw: {} })),
});
const Hand = component('Hand', { cards: list(Card), counters: map(string(), integer()) });
const Table = resource('Table', { discard: list(Card), board: blob(Uint8Array, 9) });
const Position = component('Position', { at: vec2(), look: asset('image') });
const Marked = tag('Marked');
const findKind = kindsSoFar();

function dealt() {
  const world = new World();
  const a = world.spawn(
    Hand({
      cards: [
        { name: 'ember', effect: { kind: 'burn' } },
        { name: 'wall', cost: 2 },
      ],
    }),
  );
  return { world, a, b: world.spawn(Hand) };
}

describe('nested values', () => {
  it('are changed in place with ordinary methods, and a snapshot keeps the old ones', () => {
    const { world, a } = dealt();
    const before = world.snapshot();
    const start = copy(world.get(a, Hand));
    for (let round = 0; round < 2; round++) {
      world.transact(() => {
        const hand = world.write(a, Hand);
        hand.cards[0].effect.turns--;
        hand.cards.reverse();
        hand.counters.set('mana', 3);
        world.write(Table).discard.push(hand.cards.pop());
        world.write(Table).board[4] += 1;
      });
      expect(copy(world.get(a, Hand))).toEqual({ cards: [start.cards[1]], counters: new Map([['mana', 3]]) });
      expect(world.get(Table).discard).toEqual([
        { name: 'ember', cost: 0, effect: { kind: 'burn', turns: 1 } },
      ]);
      expect(world.get(Table).board[4]).toBe(1);
      world.restore(before);
      expect([copy(world.get(a, Hand)), world.get(Table).discard]).toEqual([start, []]);
    }
  });

  it('are never shared between two places, or with a constant, once the system has ended', () => {
    const { world, a, b } = dealt();
    const constant = { name: 'joker', cost: 0, effect: null };
    world.transact(() => {
      const [card] = world.write(a, Hand).cards;
      world.write(a, Hand).cards.push(card);
      world.write(b, Hand).cards.push(card, constant);
    });
    world.transact(() => {
      world.write(a, Hand).cards[0].cost = 5;
      world.write(b, Hand).cards[1].cost = 7;
    });
    const costs = (e) => world.get(e, Hand).cards.map((card) => card.cost);
    expect([costs(a), costs(b), constant.cost]).toEqual([[5, 2, 0], [0, 7], 0]);
  });

  it('are frozen for a reader, so that not even by way of another list or a fork can one be changed', () => {
    const { world, a, b } = dealt();
    const before = world.hash();
    const [card] = world.get(a, Hand).cards;
    const fork = world.fork();
    fork.write(b, Hand).cards.push(card, copy(card));
    fork.write(b, Hand).cards[1].effect.turns = 9;
    expect(() => fork.write(b, Hand).cards[0].effect.turns--).toThrow(TypeError);
    expect(() => world.get(a, Hand).cards.pop()).toThrow(TypeError);
    expect(() => world.get(a, Hand).counters.set('mana', 1)).toThrow(TypeError);
    expect(world.hash()).toBe(before);
  });

  it('stay themselves when their list is filtered, while anything else that is assigned is copied', () => {
    const { world, a, b } = dealt();
    const starting = [{ name: 'joker', cost: 0, effect: null }];
    world.transact(() => {
      const hand = world.write(a, Hand);
      const wall = hand.cards[1];
      hand.cards = [...hand.cards.filter((card) => card === wall), ...starting];
      wall.cost++;
      hand.cards[1].cost++;
      world.write(b, Hand).cards = starting;
      world.write(b, Hand).cards.pop();
    });
    expect([world.get(a, Hand).cards.map(({ cost }) => cost), starting]).toEqual([
      [3, 1],
      [{ name: 'joker', cost: 0, effect: null }],
    ]);
  });

  it("can't change the world once their system has ended, and development says so", () => {
    const { world, a } = dealt();
    const cards = world.transact(() => world.write(a, Hand).cards);
    if (DEVELOPMENT) expect(() => cards.pop()).toThrow(TypeError);
    else cards.pop();
    expect(world.get(a, Hand).cards).toHaveLength(2);
  });

  it('follow their entity when its store changes layout in the middle of a system', () => {
    const world = new World();
    const row = Array.from({ length: 9000 }, () => world.spawn());
    world.add(row[9], Hand);
    world.transact(() => {
      const { counters } = world.write(row[9], Hand);
      world.add(row[8999], Hand);
      counters.set('mana', 1);
    });
    expect(row.flatMap((e) => world.find(e, Hand)?.counters.size ?? [])).toEqual([1, 0]);
  });

  it('are checked when the system ends', () => {
    const { world, a } = dealt();
    const error = thrownBy(() => world.transact(() => world.write(a, Hand).cards.push([].pop())));
    expect(error.message).toContain('Hand.cards[2]: expected an object');
  });

  it('are shared with snapshots and forks until they are written, and a blob is written where it lies', () => {
    const { world, a } = dealt();
    const board = world.transact(() => world.write(Table).board);
    const { cards } = world.get(a, Hand);
    world.restore(world.snapshot());
    expect(world.fork().get(a, Hand).cards).toBe(cards);
    expect(world.transact(() => world.write(Table).board)).toBe(board);
  });

  it.runIf(DEVELOPMENT)(
    'report a blob that was changed through a reading accessor, and a restore undoes it',
    () => {
      const { world } = dealt();
      world.get(Table).board[1] = 1;
      expect(thrownBy(() => world.snapshot()).message).toContain(
        'Table.board[1] was changed through a reading',
      );
      const before = world.snapshot();
      world.get(Table).board[2] = 1;
      world.restore(before);
      expect(world.get(Table).board[2]).toBe(0);
    },
  );
});

describe('a fork', () => {
  it('is independent, and takes the same handles', () => {
    const { world, a, b } = dealt();
    const hash = world.hash();
    const fork = world.fork();
    fork.write(a, Hand).cards[0].cost = 9;
    fork.despawn(b);
    expect([world.hash(), fork.get(a, Hand).cards[0].cost]).toEqual([hash, 9]);
  });

  it('can be made in the middle of a system, where a restore is refused', () => {
    const { world, a, b } = dealt();
    const snapshot = world.snapshot();
    world.transact(() => {
      const { cards } = world.write(a, Hand);
      cards.pop();
      world.despawn(b);
      const fork = world.fork();
      cards.pop();
      expect([fork.get(a, Hand).cards.length, fork.isAlive(b)]).toEqual([1, false]);
      expect(codeOf(() => world.restore(snapshot))).toBe('restore-refused');
    });
    expect(world.fork().get(a, Hand).cards).toEqual([]);
  });
});

describe('the hash and the diff', () => {
  it('ignore dead storage, the order of first use, and the layout of rows', () => {
    const [left, right] = [new World(), new World()];
    right.count([Marked, Hand]);
    right.columnsOf(Position);
    for (const world of [left, right]) {
      const row = Array.from({ length: 3000 }, () => world.spawn());
      world.add(row[5], Position({ at: { x: world === left ? 1 : 2 } }));
      world.remove(row[5], Position);
      for (const i of world === left ? [2999, 70] : [70, 2999]) world.add(row[i], Position({ at: { x: i } }));
    }
    expect([left.hash(), left.diff(right)]).toEqual([right.hash(), undefined]);
  });

  it('take an asset by its name, so the hash can be pinned', () => {
    assetHandle('image', `unrelated ${Math.random()}`);
    const { world } = dealt();
    world.spawn(Position({ at: { x: -0, y: NaN }, look: assetHandle('image', 'hero') }), Marked);
    expect(world.hash()).toBe('64e6dd34b3a492dc');
  });

  it('name the first entity and field that differ', () => {
    const { world, a, b } = dealt();
    const fork = world.fork();
    fork.write(Table).board[2] = 1;
    expect(world.diff(fork)).toMatchObject({ entity: null, field: 'Table.board[2]', left: 0, right: 1 });
    fork.spawn();
    expect(world.diff(fork).message).toBe('entity 2v1: handle is absent on the left and "2v1" on the right');
    fork.add(b, Marked);
    expect(world.diff(fork)).toMatchObject({ entity: b, field: 'Marked' });
    fork.write(a, Hand).cards[0].effect.turns = 7;
    expect(world.diff(fork).message).toBe(
      'entity 0v1: Hand.cards[0].effect.turns is 2 on the left and 7 on the right',
    );
  });
});

describe('an encoded state', () => {
  function encoded() {
    const { world, a, b } = dealt();
    world.despawn(b);
    world.spawn(
      Position({ at: { x: -0, y: -Infinity }, look: assetHandle('image', 'hero') }),
      Marked,
      childOf(a),
    );
    world.write(Table).board[0] = 3;
    return { world, json: JSON.parse(JSON.stringify(encodeWorld(world))) };
  }

  it('comes back from JSON exactly', () => {
    const { world, json } = encoded();
    const loaded = new World();
    loaded.restore(decodeWorld(json, findKind));
    expect([loaded.diff(world), loaded.spawn()]).toEqual([undefined, world.spawn()]);
  });

  it.each([
    ['an unknown component', (json) => (json.components.Gone = json.components.Marked), 'kind-unknown'],
    ['a slot used twice', (json) => json.entities.push(json.entities[0]), 'value-invalid'],
    ['a component of no entity', (json) => json.entities.pop(), 'entity-stale'],
    [
      'a loop of siblings',
      (json) => (json.components.$Family[1][1].next = json.entities[1]),
      'value-invalid',
    ],
    ['rows that are no list', (json) => (json.components.Hand = 3), 'value-invalid'],
  ])('is refused with %s', (_, damage, code) => {
    const { json } = encoded();
    damage(json);
    expect(codeOf(() => decodeWorld(json, findKind))).toBe(code);
  });
});

describe('memory', () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  function used() {
    collect();
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  }

  it('grows by under 2 MB for 200 kinds held by 10 entities each among 100,000, and snapshots by less', () => {
    const world = new World();
    const row = Array.from({ length: 100_000 }, () => world.spawn(Position));
    const plain = world.snapshot().byteLength;
    const before = used();
    const kinds = Array.from({ length: 200 }, (_, i) =>
      component(`Rare${i}`, { x: number(), y: number(), z: number() }),
    );
    kinds.forEach((kind, k) => {
      for (let i = 0; i < 10; i++) world.add(row[i * 10_000 + k * 47], kind({ x: i }));
    });
    expect(kinds.map((kind) => world.count([kind, Position]))).toEqual(Array(200).fill(10));
    expect(used() - before).toBeLessThan(2e6);
    expect(world.snapshot().byteLength - plain).toBeLessThan(100_000);
  });

  it('is given back, and leaves snapshots, after a crowd has gone', () => {
    const world = new World();
    const survivor = world.spawn(Position({ at: { x: 7 } }));
    const before = used();
    for (let i = 0; i < 200_000; i++) world.spawn(Position);
    world.each([Position], (_, e) => e === survivor || world.despawn(e));
    expect(world.snapshot().byteLength).toBeLessThan(100);
    for (let i = 0; i < 2000; i++) world.transact(() => {});
    expect(used() - before).toBeLessThan(1e6);
    expect(world.get(survivor, Position).at.x).toBe(7);
  });
});
