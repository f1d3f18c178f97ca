import * as tw from '../../../src/index.ts';

// The frozen save in tests/fixtures/saves-1 is of this game, so what it declares and does must not change.
export const Odd = tw.component('Odd', {
  value: tw.number(),
  small: tw.float32(),
  count: tw.integer(),
  text: tw.string(),
  flag: tw.boolean(),
  mood: tw.oneOf(['calm', 'cross']),
  friend: tw.entity(),
  skin: tw.asset('image'),
  tint: tw.color(),
});
export const Hoard = tw.resource('Hoard', {
  numbers: tw.list(tw.number(), [-0, NaN, -Infinity]),
  floats: tw.blob(Float64Array, 2),
  grids: tw.map(tw.string(), tw.blob(Int16Array), [
    ['b', [1, -2]],
    ['a', []],
  ]),
  maybe: tw.optional(tw.vec2(), { x: 1 }),
  effect: tw.union({ none: {}, heal: { amount: tw.integer(2) } }, { kind: 'heal' }),
  tree: tw.recursive((node) => tw.struct({ children: tw.list(node) })),
});
const Marked = tw.tag('Marked');
const Rang = tw.event('Rang', { pitch: tw.number() });

export const hoarding = tw.rules({
  start(tick) {
    const gone = tick.spawn();
    const root = tick.spawn(Odd({ value: -0, small: Infinity, text: 'é😀', friend: gone }), Marked);
    tick.despawn(gone);
    const skin = tw.assetHandle('image', 'hero');
    tick.spawn(
      Odd({ value: NaN, flag: true, mood: 'cross', friend: root, skin, tint: '#f80' }),
      tw.childOf(root),
    );
    tick.write(Hoard).tree.children.push({ children: [] });
    tick.pause('later');
    tick.emit(Rang, { pitch: -0 });
  },
  systems: [
    tw.system('ring', (tick) => {
      if (tick.number === 20) tick.resume('later');
      if (tick.number < 30) tick.emit(Rang, { pitch: tick.stream('bell').next() });
      tick.write(Hoard).floats[1] = tick.random.next();
    }),
    tw.group('later', [tw.on('hear', Rang, (tick, { pitch }) => void tick.spawn(Odd({ value: pitch })))]),
  ],
});

export const hoardingProject = {
  id: 'hoarding',
  name: 'Hoarding',
  tickRate: 60,
  fingerprint: '',
  rules: hoarding,
  manifest: { assets: { hero: { kind: 'image' } } },
  files: {},
};
