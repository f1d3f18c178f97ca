import { assetHandle, integer, resource, rules, Sprite, system, Transform2 } from '../../../src/index.ts';

export const [CAVE, WALL, BELL] = [
  assetHandle('data', 'cave'),
  assetHandle('image', 'wall'),
  assetHandle('sound', 'bell'),
];
export const Sum = resource('Sum', { value: integer() });

/** Has its one bundle during ticks 5 to 9 of every 20. */
const spelunking = rules({
  start: (tick) => void tick.spawn(Transform2, Sprite),
  systems: [
    system('explore', (tick) => {
      if (tick.number % 20 === 2) tick.load('depths', tick.number + 3);
      if (tick.number % 20 === 9) tick.unload('depths');
      const inside = tick.isLoaded('depths');
      tick.write(tick.one([Sprite]), Sprite).image = inside ? WALL : null;
      if (inside) tick.write(Sum).value += tick.read(CAVE).gold * tick.number;
    }),
  ],
});

export function bundledGame(addressOf) {
  const frames = [{ x: 0, y: 0, width: 8, height: 8 }];
  const assets = {
    cave: { kind: 'data', data: 'cave.json', bundle: 'depths', needs: ['wall', 'bell'] },
    wall: { kind: 'image', file: 'wall.png', width: 8, height: 8, frames, bundle: 'stone' },
    bell: { kind: 'sound', file: 'bell.wav' },
  };
  const files = Object.fromEntries(
    ['cave.json', 'wall.png', 'bell.wav'].map((file) => [file, addressOf(file)]),
  );
  return { id: 'bundled', tickRate: 60, fingerprint: '', rules: spelunking, manifest: { assets }, files };
}
