import { describe, expect, it } from 'vitest';
import { DEVELOPMENT } from '#mode';
import {
  childOf,
  component,
  copy,
  event,
  eventReader,
  having,
  maybe,
  Parent,
  resource,
  slotOf,
  tag,
  without,
  World,
  write,
} from '../../../src/core/ecs/index.ts';
import {
  boolean,
  color,
  entity,
  integer,
  number,
  oneOf,
  string,
  vec2,
} from '../../../src/core/schema/index.ts';
import { codeOf, thrownBy } from '../../support/errors.ts';

const Position = component('Position', { x: number(), y: number() });
const Body = component('Body', {
  velocity: vec2({ x: 1 }),
  lives: integer(3),
  solid: boolean(true),
  team: oneOf(['red', 'blue']),
  name: string('nobody'),
  tint: color(),
  target: entity(),
});
const Frozen = tag('Frozen');
const Score = resource('Score', { points: integer(5) });

const spawnRow = (world, count) => Array.from({ length: count }, (_, x) => world.spawn(Position({ x })));
const xs = (world, terms = [Position]) => world.all(terms).map((e) => world.get(e, Position).x);

describe('entities', () => {
  it('can be read as soon as they are spawned, with defaults for the rest', () => {
    const world = new World();
    const other = world.spawn();
    const e = world.spawn(Body({ velocity: { y: 2 }, team: 'blue', tint: '#0f0', target: other }));
    expect(copy(world.get(e, Body))).toEqual({
      velocity: { x: 1, y: 2 },
      lives: 3,
      solid: true,
      team: 'blue',
      name: 'nobody',
      tint: { r: 0, g: 1, b: 0, a: 1 },
      target: other,
    });
  });

  it('take the lowest free slot, under a handle that was never used', () => {
    const world = new World();
    const row = spawnRow(world, 70);
    for (const i of [65, 3, 40]) world.despawn(row[i]);
    const again = spawnRow(world, 4);
    expect(again.map(slotOf)).toEqual([3, 40, 65, 70]);
    expect(again.filter((e) => row.includes(e))).toEqual([]);
  });

  it('detect a stale handle, however often its slot was reused', () => {
    const world = new World();
    const first = world.spawn(Position);
    world.despawn(first);
    for (let i = 0; i < 70_000; i++) {
      const e = world.spawn(Position);
      if (world.isAlive(first) || slotOf(e) !== 0) throw new Error(`Confused after ${i} reuses`);
      world.despawn(e);
    }
    world.spawn(Position);
    expect([world.has(first, Position), world.find(first, Position), world.isAlive(null)]).toEqual([
      false,
      undefined,
      false,
    ]);
    for (const use of ['get', 'write', 'add', 'remove', 'despawn']) {
      expect(codeOf(() => world[use](first, Position))).toBe('entity-stale');
    }
  });

  it('leave nothing behind when a spawn is refused', () => {
    const world = new World();
    expect(thrownBy(() => world.spawn(Position, Body({ tem: 'red' }))).message).toContain(
      'Did you mean "team"?',
    );
    expect([world.entityCount, world.count([Position])]).toEqual([0, 0]);
  });

  it('have a component replaced by adding it again, even from its own values', () => {
    const world = new World();
    const e = world.spawn(Body({ lives: 1, velocity: { x: 7 } }));
    world.add(e, Body({ velocity: world.get(e, Body).velocity }));
    expect(world.get(e, Body)).toMatchObject({ lives: 3, velocity: { x: 7 } });
  });

  it('take the values that a component was given, not what those have since become', () => {
    const world = new World();
    const velocity = { x: 0 };
    const [a, b] = [1, 2]
      .map((x) => Body({ velocity: Object.assign(velocity, { x }) }))
      .map((body) => world.spawn(body));
    const [fromA, fromB] = [a, b].map((e) => Body(world.get(e, Body)));
    world.add(a, fromB);
    world.add(b, fromA);
    expect([a, b].map((e) => world.get(e, Body).velocity.x)).toEqual([2, 1]);
  });

  it('can all be despawned, though some go with their parents', () => {
    const world = new World();
    world.spawn(Position, childOf(world.spawn(Position)));
    world.despawnAll([Position]);
    expect(world.entityCount).toBe(0);
  });

  it('name what is missing or misused', () => {
    const world = new World();
    const e = world.spawn(Position);
    expect(thrownBy(() => world.get(e, Body)).message).toContain('Entity 0v1 has no Body');
    expect(codeOf(() => world.spawn(Score))).toBe('component-expected');
    expect(codeOf(() => world.spawn(undefined))).toBe('component-expected');
    expect(codeOf(() => world.get(Position))).toBe('component-expected');
    expect(codeOf(() => world.count([Score]))).toBe('query-invalid');
    expect(codeOf(() => world.spawn(tag('Position')))).toBe('name-taken');
    expect(thrownBy(() => world.one([Position, Frozen])).message).toContain(
      '0 entities match [Position, Frozen]',
    );
  });
});

describe('queries', () => {
  it('filter by with and without, and pass an optional component where there is one', () => {
    const world = new World();
    const [a, b, c] = spawnRow(world, 3);
    world.add(a, Frozen);
    world.add(b, Body({ lives: 9 }));
    const seen = [];
    world.each([without(Frozen), Position, maybe(Body)], (at, body, e) => seen.push([at.x, body?.lives, e]));
    expect(seen).toEqual([
      [1, 9, b],
      [2, undefined, c],
    ]);
    world.each([Frozen, having(Position)], (...args) => expect(args).toEqual([a]));
    expect([world.first([without(Frozen)]), world.one([Body]), world.first([Body, Frozen])]).toEqual([
      b,
      b,
      null,
    ]);
  });

  it('skip nothing else when entities are removed during the loop', () => {
    const world = new World();
    const row = spawnRow(world, 8);
    const seen = [];
    world.each([Position], (at, e) => {
      seen.push(at.x);
      if (at.x === 1) world.despawn(e);
      if (at.x === 2) world.despawn(row[0]);
      if (at.x === 3) world.despawn(row[5]);
      if (at.x === 4) world.remove(row[6], Position);
    });
    expect(seen).toEqual([0, 1, 2, 3, 4, 7]);
  });

  it('never visit what is spawned during the loop, though storage grows under them', () => {
    const world = new World();
    const row = spawnRow(world, 3);
    world.each([write(Position)], (at) => {
      if (world.isAlive(row[2])) world.despawn(row[2]);
      for (let i = 0; i < 100; i++) world.spawn(Position({ x: -1 }));
      at.x += 10;
    });
    expect(xs(world)).toEqual([10, 11, ...Array(200).fill(-1)]);
  });

  it('can nest, even with changes in between', () => {
    const world = new World();
    spawnRow(world, 3);
    const pairs = [];
    world.each([Position], (a, e) => {
      if (a.x === 0) world.despawn(e);
      world.each([Position], (b) => pairs.push(`${a.x}${b.x}`));
    });
    expect(pairs).toEqual(['01', '02', '11', '12', '21', '22']);
  });
});

describe('columns', () => {
  it('are the same storage as fields, a range of matches at a time', () => {
    const world = new World();
    const row = spawnRow(world, 5);
    for (const e of row) world.add(e, Body({ velocity: { x: 10 } }));
    world.add(row[2], Frozen);
    const ranges = [];
    world.columns([write(Position), Body, without(Frozen)], (at, body, start, end) => {
      ranges.push([start, end, world.entityAt(start)]);
      for (let i = start; i < end; i++) at.x[i] += body.velocity.x[i];
    });
    expect(ranges).toEqual([
      [0, 2, row[0]],
      [3, 5, row[3]],
    ]);
    expect(xs(world)).toEqual([10, 11, 2, 13, 14]);
  });

  it('serve a rare component too', () => {
    const world = new World();
    const row = spawnRow(world, 5000);
    world.add(row[4999], Body);
    world.columns([write(Body)], (body, start) => (body.lives[start] = 8));
    expect(world.get(row[4999], Body).lives).toBe(8);
  });

  it('lose no write when the loop spawns and despawns', () => {
    const world = new World();
    const row = spawnRow(world, 7);
    world.remove(row[2], Position);
    world.columns([write(Position)], ({ x }, start, end) => {
      if (start === 0) {
        for (let i = 0; i < 100; i++) world.spawn(Position({ x: -1 }));
        world.despawn(world.spawn(Position({ x: -2 })));
        world.despawn(row[4]);
      }
      for (let i = start; i < end; i++) x[i] += 10;
    });
    expect(xs(world)).toEqual([10, 11, 13, 15, 16, ...Array(100).fill(-1)]);
  });

  it('lie in shared memory when asked to', () => {
    const world = new World({ shared: true });
    spawnRow(world, 100);
    expect(world.columnsOf(Position).x.buffer).toBeInstanceOf(SharedArrayBuffer);
    expect(world.fork().hash()).toBe(world.hash());
    expect(new World().columnsOf(Position).x.buffer).toBeInstanceOf(ArrayBuffer);
  });
});

describe('accessors', () => {
  it('for two entities never alias, nested ones included', () => {
    const world = new World();
    for (const x of [1, 2, 3]) world.spawn(Body({ velocity: { x } }));
    const kept = [];
    world.each([write(Body)], (body) => kept.push(body.velocity));
    kept[0].x = 9;
    expect(kept.map(({ x }) => x)).toEqual([9, 2, 3]);
  });

  it("still show a despawned entity's values until the system ends, not those of a new one", () => {
    const world = new World();
    const [e] = spawnRow(world, 1);
    world.transact(() => {
      const at = world.get(e, Position);
      world.despawn(e);
      world.spawn(Position({ x: 5 }));
      expect(at.x).toBe(0);
    });
    expect(slotOf(world.spawn())).toBe(0);
  });

  it('keep to their entity while its store changes layout', () => {
    const world = new World();
    const row = spawnRow(world, 20_000);
    world.transact(() => {
      world.add(row[1], Body({ lives: 1 }));
      const body = world.write(row[1], Body);
      const { velocity } = body;
      world.add(row[19_999], Body);
      velocity.y++;
      for (const e of row.slice(2)) world.add(e, Body);
      velocity.y++;
      body.lives++;
    });
    expect(world.get(row[1], Body)).toMatchObject({ lives: 2, velocity: { y: 2 } });
    expect(world.get(row[2], Body)).toMatchObject({ lives: 3, velocity: { y: 0 } });
  });

  it('refuse a write that was not declared', () => {
    const world = new World();
    world.spawn(Body);
    const error = thrownBy(() => world.each([Body], (body) => (body.velocity.x = 1)));
    expect(error).toMatchObject({ code: 'write-undeclared', remedy: 'Ask for write(Body).' });
  });

  it('can be passed as values, and explain why spreading one fails', () => {
    const world = new World();
    const at = world.get(world.spawn(Position({ x: 1, y: 2 })), Position);
    expect(copy(world.get(world.spawn(Body({ velocity: at })), Body).velocity)).toEqual({ x: 1, y: 2 });
    expect(JSON.stringify(at)).toBe('{"x":1,"y":2}');
    expect(thrownBy(() => world.spawn(Position({ ...at }))).remedy).toContain('copy(accessor)');
  });

  it.runIf(DEVELOPMENT)('throw when kept past their system, a restore or their entity', () => {
    const world = new World();
    const e = world.spawn(Body);
    const uses = [
      world.transact(() => world.get(e, Body)),
      world.transact(() => world.write(e, Body).velocity),
      world.transact(() => world.get(Score)),
    ];
    uses.push(world.get(e, Body));
    world.restore(world.snapshot());
    uses.push(world.get(e, Body));
    world.despawn(e);
    world.spawn(Body);
    for (const kept of uses) expect(codeOf(() => copy(kept))).toBe('accessor-expired');
  });

  it.runIf(DEVELOPMENT)('report a value that its column would silently change', () => {
    const world = new World();
    const body = world.write(world.spawn(Body), Body);
    expect(thrownBy(() => (body.lives = 2.5)).message).toContain('Body.lives: 2.5 is not a 32-bit integer');
    expect(codeOf(() => (body.velocity.x = undefined))).toBe('value-invalid');
  });
});

describe('resources and events', () => {
  it("start with defaults, and reading one doesn't change the hash", () => {
    const world = new World();
    const empty = world.hash();
    expect([world.get(Score).points, world.hash()]).toEqual([5, empty]);
    world.write(Score).points++;
    expect(world.hash()).not.toBe(empty);
    world.reset(Score);
    expect(world.hash()).toBe(empty);
  });

  it('reach each reader once, and wait in the snapshot', () => {
    const Hit = event('Hit', { damage: integer(1) });
    const [first, second] = [eventReader(Hit, 'first'), eventReader(Hit, 'second')];
    const world = new World();
    world.listen(first);
    world.listen(second);
    world.emit(Hit);
    world.emit(Hit, { damage: 4 });
    expect(world.take(first)).toEqual([{ damage: 1 }, { damage: 4 }]);
    const pending = world.snapshot();
    expect([world.take(first).length, world.take(second).length, world.take(second).length]).toEqual([
      0, 2, 0,
    ]);
    world.restore(pending);
    expect([world.take(first).length, world.take(second).length]).toEqual([0, 2]);
  });
});

describe('parents and children', () => {
  it('keep the order of attachment, and go together', () => {
    const world = new World();
    const [root, a, b, c, other] = spawnRow(world, 5);
    for (const child of [c, a, b]) world.add(child, childOf(root));
    const grandchild = world.spawn(childOf(b));
    expect([world.childrenOf(root), world.parentOf(grandchild), world.parentOf(root)]).toEqual([
      [c, a, b],
      b,
      null,
    ]);
    world.add(a, childOf(other));
    world.remove(c, Parent);
    world.despawn(root);
    expect(world.all([])).toEqual([a, c, other]);
    expect(world.all([Parent])).toEqual([a]);
  });

  it('refuse a cycle, a dead parent, and a write in place', () => {
    const world = new World();
    const [a, dead] = spawnRow(world, 2);
    const b = world.spawn(childOf(a));
    world.despawn(dead);
    expect(codeOf(() => world.add(a, childOf(b)))).toBe('hierarchy-cycle');
    expect(codeOf(() => world.add(b, childOf(b)))).toBe('hierarchy-cycle');
    expect(codeOf(() => world.add(b, childOf(dead)))).toBe('entity-stale');
    expect(codeOf(() => world.write(b, Parent))).toBe('write-refused');
    expect(codeOf(() => world.count([write(Parent)]))).toBe('write-refused');
    expect(world.parentOf(b)).toBe(a);
  });

  it('can form a chain too long for recursion', () => {
    const world = new World();
    const root = world.spawn();
    for (let i = 0, tip = root; i < 30_000; i++) tip = world.spawn(childOf(tip));
    world.despawn(root);
    expect(world.entityCount).toBe(0);
  });
});

describe('change tracking', () => {
  const slots = (set) => {
    const found = [];
    set.runs().forEachSlot((slot) => found.push(slot));
    return found;
  };

  it('goes by declared writes, additions, removals and restores', () => {
    const world = new World();
    const row = spawnRow(world, 5);
    world.add(row[1], Frozen);
    const changes = world.track(Position);
    const take = () => {
      const taken = [changes.added, changes.written, changes.removed].map(slots);
      changes.clear();
      return taken;
    };
    expect(take()).toEqual([[0, 1, 2, 3, 4], [0, 1, 2, 3, 4], []]);
    world.each([Position], () => {});
    world.get(row[0], Position);
    expect(take()).toEqual([[], [], []]);
    world.each([write(Position), Frozen], () => {});
    world.write(row[3], Position);
    expect(take()).toEqual([[], [1, 3], []]);
    world.columns([write(Position), without(Frozen)], () => {});
    expect(take()).toEqual([[], [0, 2, 3, 4], []]);
    world.each([Frozen, maybe(write(Position))], () => {});
    const before = world.snapshot();
    world.despawn(row[4]);
    world.spawn(Position);
    expect(take()).toEqual([[4], [1, 4], [4]]);
    world.restore(before);
    expect(take()[1]).toEqual([0, 1, 2, 3, 4]);
    changes.stop();
    world.write(row[3], Position);
    expect(take()).toEqual([[], [], []]);
  });
});
