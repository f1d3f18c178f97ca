import { describe, expect, test } from 'vitest';
import { childOf, Decal, FogVolume, Outline, Parent } from '../../../src/index.ts';
import { colorGrade, decals, inkLines, outlines, volumetricFog } from '../../../src/view.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { codeOf } from '../../support/errors.ts';
import { rig } from '../effects/rig.ts';
import { box, camera, handleOf, images, spawnAll } from './scenes.ts';

const canvas = { width: 1920, height: 1080 };
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

async function shown(effect, entities, { limits, ...graphics } = {}) {
  const device = createNullDevice({ canvas, limits });
  const game = await rig(device, { ...graphics, effects: [effect] }, { assets: images() });
  const [, , ...spawned] = spawnAll(game.world, [camera(0, 0, 0), box([0, 0, -5], [9, 9, 1]), ...entities]);
  function passes(label) {
    game.draw();
    return device.frame.passes.filter((pass) => pass.label.startsWith(label));
  }
  return { ...game, device, spawned, passes };
}

describe('fog', () => {
  const puff = (z) => ({ Transform3: { z }, FogVolume: { shape: 'sphere', size: { x: 2, y: 2, z: 2 } } });

  test('takes no pass while none is in sight', async () => {
    const { passes, world } = await shown(volumetricFog(), [puff(5), { FogVolume: { density: 0 } }]);
    expect(passes('fog')).toEqual([]);
    world.spawn(FogVolume);
    expect(passes('fog')).toHaveLength(4);
  });

  test('spends its slices between the nearest fog and the furthest, up to its distance', async () => {
    const { passes } = await shown(volumetricFog({ distance: 50 }), [puff(-101), puff(-300)]);
    const [draw] = passes('fog light')[0].draws;
    const { roots, slices } = draw.uniform('grid');
    expect(draw.uniform('air').count).toBe(1);
    expect([roots[0] ** 2, (roots[0] + roots[1] * slices) ** 2]).toEqual([100, expect.closeTo(102, 1)]);
  });

  test.each([
    [{ quality: 'low' }, [640, 135]],
    [{ quality: 'ultra', limits: { textureSize: 2048 } }, [2048, 1440]],
  ])('has cells that follow %j', async (options, size) => {
    const { texture } = (await shown(volumetricFog(), [puff(-3)], options)).passes('fog light')[0].colors[0];
    expect([texture.width, texture.height]).toEqual(size);
  });

  test('warns of too many volumes, and of one that is not finite', async () => {
    const { passes, codes, world, spawned } = await shown(
      volumetricFog(),
      times(18, (i) => puff(-3 - i)),
    );
    world.write(spawned[0], FogVolume).drift.x = Infinity;
    expect(passes('fog light')[0].draws[0].uniform('air').count).toBe(16);
    expect(codes()).toEqual(['fog-invalid', 'fog-limit']);
  });
});

describe('decals', () => {
  const mark = (fields, z = -4.5) => ({ Transform3: { z }, Decal: fields });
  const effect = () => decals({ resolution: 64 });

  test('draw an image once, when it comes into sight, and again when it changes', async () => {
    const game = await shown(effect(), [
      mark({ image: 'arrow' }),
      mark({ image: 'arrow' }),
      mark({ image: 'halves' }, 9),
    ]);
    expect(game.passes('decal image')).toHaveLength(1);
    expect(game.passes('decal image')).toHaveLength(0);
    game.assets.set(handleOf('arrow'), images().get(handleOf('ridges')));
    game.presenter.noteAsset(handleOf('arrow'));
    expect(game.passes('decal image')).toHaveLength(1);
  });

  test('keep those that look largest, and count only those in sight', async () => {
    const game = await shown(effect(), [...times(128, () => mark({})), ...times(50, () => mark({}, 9))]);
    game.draw();
    expect(game.codes()).toEqual([]);
    spawnAll(game.world, [mark({ glow: 7, size: { x: 3, y: 3 } })]);
    const { records } = game.passes('meshes')[0].draws[0].uniform('decals');
    expect(records.at(-1).glow).toBe(7);
    expect(game.codes()).toEqual(['decal-limit']);
  });

  test('give the layers of images that are out of sight to others', async () => {
    const game = await shown(
      effect(),
      times(70, (frame) => mark({ image: 'many', frame })),
    );
    expect(game.passes('decal image')).toHaveLength(64);
    expect(game.codes()).toEqual(['decal-images']);
    for (const entity of game.spawned.slice(0, 10)) game.world.despawn(entity);
    expect(game.passes('decal image')).toHaveLength(6);
  });

  test('warn of what is wrong with one', async () => {
    const game = await shown(effect(), [
      mark({}),
      mark({ image: 'absent' }),
      mark({ image: 'halves', frame: 2 }),
    ]);
    game.world.write(game.spawned[0], Decal).glow = NaN;
    game.draw();
    expect(game.codes()).toEqual(['decal-invalid', 'asset-unloaded', 'frame-unknown']);
  });
});

test('an outline follows the hierarchy, and costs nothing without one', async () => {
  const game = await shown(
    outlines(),
    times(3, (x) => box([x - 1, 0, -3], [1, 1, 1])),
  );
  const { world, spawned, passes } = game;
  const outlined = () =>
    passes('outlined meshes')
      .flatMap(({ draws }) => draws)
      .reduce((sum, draw) => sum + draw.instanceCount, 0);
  expect(passes('outline')).toEqual([]);
  world.add(spawned[0], Outline);
  expect(outlined()).toBe(1);
  world.add(spawned[1], childOf(spawned[0]));
  expect(outlined()).toBe(2);
  world.add(spawned[1], Outline({ width: 0 }));
  expect(outlined()).toBe(1);
  world.remove(spawned[1], Outline);
  world.remove(spawned[1], Parent);
  expect(outlined()).toBe(1);
  world.setActive(spawned[0], false);
  expect(passes('outline')).toEqual([]);
});

test.each([
  [{}, []],
  [{ lut: handleOf('same'), strength: 0 }, []],
  [{ lut: handleOf('halves') }, ['lut-invalid']],
  [{ lut: handleOf('absent') }, ['asset-unloaded']],
])('a grade of %j takes no pass', async (options, warnings) => {
  const { passes, codes } = await shown(colorGrade(options), []);
  expect(passes('colour grade')).toEqual([]);
  expect(codes()).toEqual(warnings);
});

test('bad settings are refused where they are given', () => {
  const attempts = [
    () => colorGrade({ lut: 'dusk.cube' }),
    () => inkLines({ color: 'dark' }),
    () => inkLines({ color: 5 }),
    () => decals({ resolution: 300 }),
    () => volumetricFog({ slices: 1 }),
  ];
  for (const attempt of attempts) expect(codeOf(attempt)).toBe('effect-invalid');
});
