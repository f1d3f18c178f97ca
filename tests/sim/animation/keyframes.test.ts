import { expect, test } from 'vitest';
import * as tw from 'tickwright';
import { ease, keyframes, Material, Quat, Sprite, track, Transform2, Transform3 } from 'tickwright';
import { thrownBy } from '../../support/errors.ts';
import { prefab } from '../scene/staging.ts';
import { grid, hero, rounded, theatre } from './puppet.ts';

const Dial = tw.component('Dial', {
  level: tw.number(),
  count: tw.integer(),
  share: tw.number(0, { min: 0, max: 1 }),
  limit: tw.optional(tw.number()),
  on: tw.boolean(),
  mode: tw.oneOf(['low', 'high']),
  label: tw.string(),
  needle: tw.struct({ tip: tw.vec2({ y: 7 }) }),
  levels: tw.list(tw.number(), [0, 9]),
});
const Weather = tw.resource('Weather', { rain: tw.number() });

/** Keys a second apart. */
const keys = (...values) => values.map((value, second) => [second, value]);

function running(definition, fields) {
  const Moving = keyframes('Moving', definition);
  const game = theatre({ tickRate: 4 });
  const entity = game.world.spawn(Dial, Sprite, Material, Transform2, Transform3, Moving(fields));
  const watch = (kind, pick, ticks) =>
    Array.from({ length: ticks }, () => (game.step(), pick(tw.copy(game.world.get(entity, kind)))));
  return { ...game, Moving, entity, watch, levels: (ticks) => watch(Dial, ({ level }) => level, ticks) };
}

const rise = track(Dial, 'level', keys(0, 4));

test.for([
  ['level', keys(0, 4), [1, 2, 3, 4]],
  [
    'level',
    [
      [0, 0],
      [1, 16, ease.inQuad],
    ],
    [1, 4, 9, 16],
  ],
  [
    'level',
    [
      [0.5, 1],
      [1, 2, 'step'],
    ],
    [1, 1, 1, 2],
  ],
  [
    'level',
    [
      [0, 0],
      [0.5, 2],
      [0.5, 10],
      [1, 12],
    ],
    [1, 10, 11, 12],
  ],
  ['count', keys(0, -1), [0, 0, -1, -1]],
  [
    'share',
    [
      [0, 0],
      [1, 1, (t) => 2 * t],
    ],
    [0.5, 1, 1, 1],
  ],
  [
    'limit',
    [
      [0, 0],
      [0.5, 2],
      [1, null],
    ],
    [1, 2, 2, null],
  ],
  [
    'on',
    [
      [0, false],
      [0.5, true],
    ],
    [false, true, true, true],
  ],
  ['mode', keys('high', 'low'), ['high', 'high', 'high', 'low']],
  ['label', keys('a', 'b'), ['a', 'a', 'a', 'b']],
  ['needle.tip', keys({ x: 0 }, { x: 4 }), [1, 2, 3, 4].map((x) => ({ tip: { x, y: 7 } }))],
  ['levels.0', keys(0, 4), [1, 2, 3, 4].map((level) => [level, 9])],
  ['levels', keys([0, 4], [4, 0]), [1, 2, 3, 4].map((level) => [level, 4 - level])],
])('a track for %s with %j gives its values', ([path, given, values]) => {
  const { watch } = running({ tracks: [track(Dial, path, given)] });
  expect(watch(Dial, (dial) => dial[path.split('.')[0]], 4)).toEqual(values);
});

test('colours, assets, rotations, parameters, whole components and resources are animated', () => {
  const turned = Quat.fromEuler(0, 2, 0);
  const { world, entity, step } = running({
    tracks: [
      track(Sprite, 'tint', keys('#f00', '#00f0')),
      track(Sprite, 'image', keys(hero, grid)),
      track(Transform3, keys({ x: 2, rotation: {} }, { x: 6, rotation: turned }), { easing: ease.inQuad }),
      track(Material, 'params', keys({ glow: 0, rim: '#000', mask: hero }, { glow: 8, rim: '#fff' })),
      track(Material, 'params.wind.x', keys(0, 2)),
      track(Weather, 'rain', keys(0, 10)),
    ],
  });
  step(2);
  const at = world.get(entity, Transform3);
  expect(tw.copy(world.get(entity, Sprite))).toMatchObject({
    tint: { r: 0.5, g: 0, b: 0.5, a: 0.5 },
    image: hero,
  });
  expect(rounded([at.x, Quat.toEuler(at.rotation).y, world.get(Weather).rain])).toEqual([3, 0.5, 5]);
  const rim = { r: 0.5, g: 0.5, b: 0.5, a: 1 };
  expect(world.get(entity, Material).params).toEqual({ glow: 4, rim, mask: hero, wind: { x: 1 } });
});

test.for([
  [{}, {}, [1, 2, 3, 4, 4, 4, 4, 4, 4]],
  [{ loop: true }, {}, [1, 2, 3, 0, 1, 2, 3, 0, 1]],
  [{ loop: true, duration: 1.5 }, {}, [1, 2, 3, 4, 4, 0, 1, 2, 3]],
  [{ pingPong: true }, {}, [1, 2, 3, 4, 3, 2, 1, 0, 0]],
  [{ pingPong: true }, { loop: true, speed: 2 }, [2, 4, 2, 0, 2, 4, 2, 0, 2]],
  [{}, { speed: -1 }, [3, 2, 1, 0, 0, 0, 0, 0, 0]],
])('keyframes with %o, played with %o, run their course', ([definition, fields, values]) => {
  expect(running({ tracks: [rise], ...definition }, fields).levels(9)).toEqual(values);
});

test('once ended they leave the field alone, and adding them again replays them', () => {
  const { world, entity, Moving, levels, events } = running({ tracks: [rise] });
  levels(5);
  expect(events).toEqual([{ kind: tw.ClipEnded, data: { entity, layer: null, clip: 'Moving' } }]);
  world.write(entity, Dial).level = 50;
  expect(levels(1)).toEqual([50]);
  world.add(entity, Moving);
  expect(levels(2)).toEqual([1, 2]);
});

test.for([
  [false, 'a b c b a ended'],
  [true, 'a b c b a b c'],
])('a ping-pong meets its events both ways, and once where it turns (loop: %s)', ([loop, names]) => {
  const events = [
    [1, 'c'],
    [0, 'a'],
    [0.4, 'b'],
  ];
  const { step, heard } = running({ tracks: [], events, pingPong: true, loop });
  step(12);
  expect(heard().join(' ')).toBe(names);
});

test('a relative track is an offset from whatever else moves the field', () => {
  const tracks = [
    track(Dial, 'level', keys(10, 14), { relative: true }),
    track(Transform3, 'rotation', keys({}, Quat.fromEuler(0, 1, 0)), { relative: true }),
  ];
  const { world, entity, levels } = running({ tracks, loop: true });
  world.write(entity, Transform3).rotation = Quat.fromEuler(0, 0.5, 0);
  expect(levels(2)).toEqual([11, 12]);
  world.write(entity, Dial).level += 100;
  expect(levels(3)).toEqual([113, 110, 111]);
  expect(rounded(Quat.toEuler(world.get(entity, Transform3).rotation).y)).toBe(0.75);
});

test('relative keyframes that are added again start over, or go on from where they ended', () => {
  const tracks = [
    track(Dial, 'level', keys(0, 4), { relative: true }),
    track(Transform3, 'rotation', keys({}, Quat.fromEuler(0, 1, 0)), { relative: true }),
  ];
  const { world, entity, levels, Moving } = running({ tracks });
  for (let i = 0; i < 3; i++) {
    expect(levels(2)).toEqual([1, 2]);
    expect(rounded(Quat.toEuler(world.get(entity, Transform3).rotation).y)).toBe(0.5);
    world.add(entity, Moving);
  }
  expect(levels(5).at(-1)).toBe(4);
  world.add(entity, Moving);
  expect(levels(1)).toEqual([5]);
});

function lamp(target) {
  keyframes('Flicker', { tracks: [track(Dial, 'level', keys(0, 4), { target })] });
  const entities = [
    { id: 'a', Flicker: { speed: 2 } },
    { id: 'b', parent: 'a', name: 'shade' },
    { id: 'c', parent: 'b', name: 'bulb', Dial: {} },
  ];
  const game = theatre({ tickRate: 4, files: { 'lamp.prefab': entities } });
  return { ...game, root: game.world.spawn(prefab('lamp')) };
}

test("a prefab's keyframes move a named descendant, for as long as that lives", () => {
  const { world, root, step, heard } = lamp('bulb');
  const bulb = tw.findInside(world, root, 'bulb');
  step();
  expect(world.get(bulb, Dial).level).toBe(2);
  world.despawn(bulb);
  step();
  expect(heard()).toEqual(['ended']);
});

test('a wrong target, a missing component or a short list is named', () => {
  expect(thrownBy(lamp('blub').step).message).toMatch(/"Flicker".*"blub".*"bulb"\? \[node-unknown]/);
  expect(thrownBy(lamp('shade').step).message).toMatch(/"Flicker" has a track for Dial.*component-missing/);
  const { step } = running({ tracks: [track(Dial, 'levels.2', keys(0, 1))] });
  expect(thrownBy(step).message).toContain('levels.2, but that list has 2 items');
});

test.for(
  [
    [
      () => track(Dial, 'needle.tpi.x', keys(0)),
      '"tpi", which Dial.needle doesn\'t have. Did you mean "tip"?',
    ],
    [() => track(Dial, 'level.x', keys(0)), 'Animate it as a whole. [field-unknown]'],
    [() => track(Dial, keys({ levle: 1 })), 'Did you mean "level"?'],
    [() => track(Dial, 'mode', keys('low', 'hihg')), 'The key at 1 s for Dial.mode: "hihg" is not a choice'],
    [() => track(Dial, 'level', keys(NaN)), 'expected a finite number'],
    [() => track(Dial, 'share', keys(2)), '[value-out-of-range]'],
    [() => track(Dial, 'level', []), 'The track for Dial.level has no keys'],
    [() => track(Dial, 'level', keys(0, 1).toReversed()), 'a key at 0 s after one at 1 s'],
    [() => track(Dial, 'level', [[0, 0, 'outQuad']]), 'such as ease.outQuad'],
    [() => track(Dial, 'on', keys(true), { relative: true }), "can't be added"],
    [() => track(undefined, 'on', keys(true)), '[component-expected]'],
    [() => keyframes('Odd', [rise]), 'has no list of tracks'],
    [() => keyframes('Odd', { tracks: [rise], duration: 1, events: [[2, 'late']] }), 'events at [2]'],
  ].map(([declare, text]) => [text, declare]),
)('a declaration is refused with: %s', ([text, declare]) => {
  expect(thrownBy(declare).message).toContain(text);
});

test('a file plays as the same keyframes in code do, rewinds, and gives way to another', () => {
  const data = (value) => ({
    loop: true,
    pingPong: true,
    tracks: [
      {
        component: 'Dial',
        field: 'level',
        relative: true,
        keys: [
          { time: 0, value: 0 },
          { time: 1, value, easing: 'inQuad' },
        ],
      },
    ],
    events: [{ time: 1, name: 'top' }],
  });
  const [low, high] = ['low', 'high'].map((name) => tw.assetHandle('keyframes', name));
  const { world, step, act, heard } = theatre({
    tickRate: 4,
    files: { 'low.keyframes': data(16), 'high.keyframes': data(160) },
  });
  const entity = world.spawn(Dial, tw.KeyframePlayer({ keyframes: low }));
  const levels = (ticks) => Array.from({ length: ticks }, () => (step(), world.get(entity, Dial).level));
  const tracks = [track(Dial, 'level', keys(0, 16), { relative: true, easing: ease.inQuad })];
  expect(levels(10)).toEqual(running({ loop: true, pingPong: true, tracks }).levels(10));
  expect(heard()).toEqual(['top']);

  const snapshot = world.snapshot();
  const ahead = levels(3);
  world.restore(snapshot);
  expect(levels(3)).toEqual(ahead);
  heard();

  act((tick) => Object.assign(tick.write(entity, tw.KeyframePlayer), { keyframes: high, loop: false }));
  expect(levels(8)).toEqual([40, 90, 160, 90, 40, 10, 0, 0]);
  expect(heard()).toEqual(['top', 'ended']);
  act((tick) => tick.add(entity, tw.KeyframePlayer({ keyframes: low, time: 0.5 })));
  act((tick) => (tick.write(entity, tw.KeyframePlayer).keyframes = null));
  expect(levels(1)).toEqual([0]);
});
