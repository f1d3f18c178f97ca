import { expect, test } from 'vitest';
import {
  assetHandle,
  component,
  copy,
  entity,
  findInside,
  integer,
  list,
  map,
  number,
  optional,
  Sprite,
  string,
  struct,
  tag,
  Transform2,
  tuning,
  union,
  write,
} from 'tickwright';
import { codeOf, thrownBy } from '../../support/errors.ts';
import { prefab, stage } from './staging.ts';

const Loot = component('Loot', { items: list(string()), gold: integer(0, { min: 0 }) });
const Wiring = component('Wiring', {
  to: entity(),
  volts: number(),
  deep: list(struct({ named: map(string(), optional(entity())) })),
  order: union({ rest: {}, follow: { whom: entity() } }),
});
const Shiny = tag('Shiny');

const FILES = {
  'coin.prefab': [
    {
      id: 'c',
      Transform2: { x: 1, y: 2 },
      Sprite: { tint: '#f00', pivot: { x: 0, y: 1 } },
      Loot: { items: ['a'] },
    },
  ],
  'arm.prefab': [
    { id: 'arm', name: 'arm', Wiring: { to: 'hand', volts: 5 } },
    {
      id: 'hand',
      name: 'grip',
      parent: 'arm',
      Shiny: {},
      Loot: { gold: 1, items: ['ring'] },
      Wiring: { to: 'arm' },
    },
  ],
  'robot.prefab': [
    {
      id: 'body',
      Wiring: { deep: [{ named: [['it', 'right/hand']] }], order: { kind: 'follow', whom: 'left' } },
    },
    { id: 'left', parent: 'body', prefab: 'arm', Wiring: { volts: 9 } },
    {
      id: 'right',
      parent: 'body',
      prefab: 'arm',
      overrides: { hand: { Shiny: null, Loot: { gold: 7 }, Wiring: { to: 'body' }, Transform2: { x: 4 } } },
    },
    { id: 'torch', parent: 'left/hand', prefab: 'coin', active: false },
  ],
  'giant.prefab': [{ id: 'g', prefab: 'robot', overrides: { 'right/hand': { Loot: { items: [] } } } }],
};

test("additions override single fields of the prefab's root", () => {
  const { tick } = stage(FILES);
  const coin = tick.spawn(prefab('coin'), Transform2({ x: 9 }), Sprite({ pivot: { x: 0.25 } }), Loot, Shiny);
  expect(copy(tick.get(coin, Transform2))).toMatchObject({ x: 9, y: 2 });
  expect(copy(tick.get(coin, Sprite))).toMatchObject({ pivot: { x: 0.25, y: 1 }, tint: { r: 1, g: 0 } });
  expect([tick.get(coin, Loot).items, tick.has(coin, Shiny)]).toEqual([['a'], true]);
  const twin = tick.spawn(prefab('coin'), Transform2(tick.get(coin, Transform2)));
  expect(tick.get(twin, Transform2).x).toBe(9);
});

test('a one-entity prefab gives the state that the same spawn in code does', () => {
  const [fromFile, inCode] = [stage(FILES).tick, stage(FILES).tick];
  fromFile.spawn(prefab('coin'));
  inCode.spawn(
    Transform2({ x: 1, y: 2 }),
    Sprite({ tint: '#f00', pivot: { x: 0, y: 1 } }),
    Loot({ items: ['a'] }),
  );
  expect(fromFile.diff(inCode)).toBeUndefined();
});

test('instances share nothing with each other or the file', () => {
  const { tick } = stage(FILES);
  const [a, b] = [tick.spawn(prefab('coin')), tick.spawn(prefab('coin'))];
  tick.transact(() => tick.write(a, Loot).items.push('b'));
  for (const other of [b, tick.spawn(prefab('coin'))]) expect(tick.get(other, Loot).items).toEqual(['a']);
});

test('overrides set, add and remove in one nested instance alone', () => {
  const { tick } = stage(FILES);
  const robot = tick.spawn(prefab('robot'));
  const [left, right] = ['left/hand', 'right/hand'].map((path) => findInside(tick, robot, path));
  expect([left, right].map((hand) => copy(tick.get(hand, Loot)))).toEqual([
    { gold: 1, items: ['ring'] },
    { gold: 7, items: ['ring'] },
  ]);
  expect([left, right].map((hand) => [tick.has(hand, Shiny), tick.has(hand, Transform2)])).toEqual([
    [true, false],
    [false, true],
  ]);
  const torch = findInside(tick, robot, 'torch');
  expect([tick.parentOf(torch), tick.isActive(torch)]).toEqual([left, false]);
  expect(findInside(tick, tick.parentOf(right), 'grip')).toBe(right);
  expect(findInside(tick, tick.parentOf(right), 'hand')).toBe(right);
  const giant = tick.spawn(prefab('giant'));
  expect(copy(tick.get(findInside(tick, giant, 'right/hand'), Loot))).toEqual({ gold: 7, items: [] });
});

test('references lead within their own instance, at any depth of a field', () => {
  const { tick } = stage(FILES);
  for (const robot of [tick.spawn(prefab('robot')), tick.spawn(prefab('giant'), Wiring({ volts: 1 }))]) {
    const at = (path) => findInside(tick, robot, path);
    expect(copy(tick.get(robot, Wiring))).toMatchObject({
      deep: [{ named: new Map([['it', at('right/hand')]]) }],
      order: { kind: 'follow', whom: at('left') },
    });
    expect(copy(tick.get(at('left'), Wiring))).toMatchObject({ to: at('left/hand'), volts: 9 });
    expect(tick.get(at('left/hand'), Wiring).to).toBe(at('left'));
    expect(tick.get(at('right/hand'), Wiring).to).toBe(robot);
  }
  const target = tick.spawn();
  expect(tick.get(tick.spawn(prefab('arm'), Wiring({ to: target })), Wiring).to).toBe(target);
});

test('a prefab can be spawned inside a column loop over its own components', () => {
  const { tick } = stage(FILES);
  tick.spawn(Transform2);
  let coin;
  tick.columns([write(Transform2)], () => (coin = tick.spawn(prefab('coin'), Transform2({ x: 5 }))));
  expect(copy(tick.get(coin, Transform2))).toMatchObject({ x: 5, y: 2 });
});

test('a bad addition leaves nothing behind', () => {
  const { tick } = stage(FILES);
  for (const name of ['coin', 'robot'])
    expect(codeOf(() => tick.spawn(prefab(name), Loot({ silver: 1 })))).toBe('field-unknown');
  expect(tick.entityCount).toBe(0);
});

test('mistakes found at run time name the file and the path, all at once', () => {
  const { tick } = stage({
    'outer.prefab': [{ id: 'a', prefab: 'bad' }],
    'bad.prefab': [{ id: 'a', Loot: { gould: 1, gold: -1 }, Wiring: { to: 3, order: { kind: 'run' } } }],
    'loop.prefab': [{ id: 'a', prefab: 'loop' }],
  });
  expect(thrownBy(() => tick.spawn(prefab('outer'))).message.split('\n')).toEqual([
    'content/bad.prefab.json entities[0].Loot: no field "gould"; did you mean "gold"?',
    'content/bad.prefab.json entities[0].Loot.gold: -1 is too small. Give at least 0.',
    expect.stringContaining("entities[0].Wiring.to: expected an entity's id or null, found 3."),
    expect.stringContaining('entities[0].Wiring.order.kind: "run" is not a choice.'),
  ]);
  expect(codeOf(() => tick.spawn(prefab('loop')))).toBe('prefab-cycle');
});

test('a prefab follows a change to one that it holds', () => {
  const { tick } = stage({
    'coin.prefab': FILES['coin.prefab'],
    'purse.prefab': [{ id: 'p', prefab: 'coin' }],
  });
  tick.spawn(prefab('purse'));
  const read = tick.read.bind(tick);
  const edited = { entities: [{ id: 'c', Loot: { gold: 3 } }] };
  tick.read = (asset) => (asset.name === 'coin' ? edited : read(asset));
  expect(tick.get(tick.spawn(prefab('purse')), Loot).gold).toBe(3);
});

test('a model nests and spawns as a prefab does', () => {
  const { tick } = stage({
    'hat.model': [{ id: '0', Shiny: {} }],
    'hero.prefab': [{ id: 'h', prefab: 'hat' }],
  });
  tick.spawn(prefab('hero'));
  tick.spawn(assetHandle('model', 'hat'));
  expect(tick.count([Shiny])).toBe(2);
});

test('tuning has defaults, is checked, and cannot be changed', () => {
  const fields = { speed: number(6, { min: 0 }), range: number(Infinity), waves: list(integer()) };
  const Balance = tuning(assetHandle('tuning', 'balance'), fields);
  const { tick } = stage({ 'balance.tuning': { values: { waves: [1] } } });
  expect(Balance.read(tick)).toEqual({ speed: 6, range: Infinity, waves: [1] });
  expect(() => Balance.read(tick).waves.push(2)).toThrow(TypeError);
  const other = stage({ 'balance.tuning': { values: { speed: -1 } } }).tick;
  expect(thrownBy(() => Balance.read(other)).problem).toBe(
    'content/balance.tuning.json values.speed: -1 is too small.',
  );
});

test("a game's own complaint about its tuning names the file and the path", () => {
  const Waves = tuning(assetHandle('tuning', 'waves'), {});
  expect(thrownBy(() => Waves.fail(['waves', 2], 'it is empty.', 'Add an enemy.'))).toMatchObject({
    code: 'tuning-invalid',
    problem: 'content/waves.tuning.json values.waves[2]: it is empty.',
    remedy: 'Add an enemy.',
  });
});
