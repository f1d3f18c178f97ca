import { expect, test } from 'vitest';
import { Camera3, Emitter, FogVolume, teleport, Transform2, Transform3 } from '../../../src/index.ts';
import { ambientOcclusion, particleCount, view3, volumetricFog } from '../../../src/view.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { cookEffects } from './effects.ts';
import { open, particleDraws } from './recorded.ts';
import { effect, rig } from './rig.ts';

const BLOWN = { bursts: [{ count: 10 }], life: 0.5, turbulence: {} };
const passesOf = ({ device }) => device.frame.passes.map(({ label }) => label);

test.each([
  [[], 1, 0],
  [['compute', 'storage'], 0, 1],
])(
  'without %j, particles are stepped in %i dispatch and %i pass, and only while they live',
  async (without, ...wanted) => {
    const device = createNullDevice({ canvas: { width: 200, height: 100 }, without });
    const game = await rig(device, await cookEffects({ blown: [BLOWN] }));
    const steps = () => [
      device.frame.dispatches.length,
      passesOf(game).filter((label) => label === 'particle steps').length,
    ];
    for (const x of [0, 5]) game.world.spawn(Transform2({ x }), Emitter({ effect: effect('blown') }));
    game.play(10);
    expect(steps()).toEqual(wanted);
    expect(particleCount(game.frame)).toBe(20);
    const { live } = device;
    const before = { ...live };
    game.play(10);
    expect(device.live).toEqual(before);
    game.play(30);
    expect(steps()).toEqual([0, 0]);
    game.presenter.dispose();
    expect(device.live).toMatchObject({ textures: 0, bindGroups: 0, pipelines: 0 });
  },
);

test("the scene's depth is drawn only while a layer that fades by it is in sight", async () => {
  const layer = { bursts: [{ count: 1 }], life: 1 };
  const game = await open(
    { lit: [{ ...layer, lit: true }], soft: [{ ...layer, depthFade: 1 }] },
    { declare: view3 },
  );
  const counts = [];
  game.world.spawn(Transform3({ z: 5 }), Camera3);
  for (const [name, z] of [
    ['lit', 0],
    ['soft', 50],
    ['soft', 0],
  ]) {
    game.world.spawn(Transform3({ z }), Emitter({ effect: effect(name) }));
    counts.push(passesOf(game.play(2)).filter((label) => label.includes('depth')).length);
  }
  expect(counts).toEqual([0, 0, 1]);
});

test("lit particles read the fog's light, and the prepass's depth", async () => {
  const options = { declare: view3, definition: { effects: [volumetricFog(), ambientOcclusion()] } };
  const game = await open({ smoke: [{ rate: 60, lit: true, depthFade: 1 }] }, options);
  game.world.spawn(Transform3({ z: 5 }), Camera3);
  game.world.spawn(Transform3, FogVolume, Emitter({ effect: effect('smoke') }));
  const [{ bindings }] = particleDraws(game.play(3).device);
  const labels = Object.values(bindings).map(({ resource }) => resource.label);
  expect(labels).toContain('prepass depth');
  expect(labels.filter((label) => /fog/.test(label))).not.toEqual([]);
  expect(labels.filter((label) => label.startsWith('no fog'))).toEqual([]);
});

test('a teleport starts one new ribbon, though the emitter then stands still', async () => {
  let move;
  const game = await open({ tape: [{ rate: 60, ribbon: 'facing' }] }, { each: (tick) => move?.(tick) });
  const emitter = game.world.spawn(Transform2, Emitter({ effect: effect('tape') }));
  game.play(5);
  move = (tick) => teleport(tick, emitter, { x: 50 });
  game.play(1);
  move = undefined;
  game.play(5);
  const births = new Float32Array(particleDraws(game.device)[0].bindings.births.resource.images[0].buffer);
  const starts = Array.from({ length: 11 }, (_, i) => births.subarray(i * 16)).filter(
    (birth) => birth[15] < 0,
  );
  expect(starts.map((birth) => birth[0])).toEqual([50]);
});

test("a ribbon by distance lets go of an emitter that has teleported, or doesn't play", async () => {
  let act;
  const game = await open({ tape: [{ perUnit: 1, ribbon: 'facing' }] }, { each: (tick) => act?.(tick) });
  const emitter = game.world.spawn(Transform2, Emitter({ effect: effect('tape') }));
  const walk = (tick) => void (tick.write(emitter, Transform2).x += 3);
  const hangs = [
    walk,
    (tick) => teleport(tick, emitter, { y: 30 }),
    walk,
    (tick) => tick.remove(emitter, Emitter),
  ].map((each) => {
    game.play(1);
    act = each;
    game.play(1);
    act = undefined;
    return new Int32Array(particleDraws(game.device)[0].bindings.runs.resource.images[0].buffer)[
      (8 + 6) * 4 + 3
    ];
  });
  expect(hangs).toEqual([1, 0, 1, 0]);
});
