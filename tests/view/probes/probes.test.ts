import { expect, test } from 'vitest';
import { IrradianceVolume, ReflectionProbe, Transform3 } from '../../../src/index.ts';
import { pack } from '../../../src/tools/cook/models/pack.ts';
import { bakedLight } from '../../../src/view.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { ROOM, stage } from './stage.ts';

const reflection = (id, side = 1, width = 32) => ({
  id,
  size: [side, side, side],
  offset: [0, 0, 0],
  brightness: 1,
  levels: [new Uint16Array(4 * width * width)],
});
const lightOf = (reflections) => pack('light', { source: '', volumes: [], reflections });
const probeAt = (id, at) => ({ id, ReflectionProbe: {}, Transform3: at });

async function open(entities, bytes, { settings, limits } = {}) {
  const device = createNullDevice({ limits });
  const scenery = [
    { Camera3: {}, Transform3: { z: 5 } },
    { Mesh: {}, Transform3: {} },
  ];
  const game = await stage(device, { effects: [bakedLight(settings)] }, [...scenery, ...entities], bytes);
  /** The boxes that the mesh shader has, in order: half of each one's width, and how far to the right it is. */
  function boxes() {
    game.draw();
    const draw = device.frame.draws.find(({ bindings }) => bindings.probes);
    const floats = new Float32Array(draw.bindings.probes.contents.buffer);
    return Array.from({ length: floats[1] }, (_, nth) => 4 + 24 * (8 + nth)).map((at) => [
      floats[at + 12],
      0 - floats[at + 3],
    ]);
  }
  return { ...game, device, boxes };
}

test('a camera uses the nearest boxes in sight, smallest first, and each follows its entity', async () => {
  const bytes = lightOf([
    reflection('hall', 8),
    reflection('nook', 2),
    reflection('behind'),
    reflection('far'),
  ]);
  const entities = [
    probeAt('hall', {}),
    probeAt('nook', { x: 1 }),
    probeAt('behind', { z: 9 }),
    probeAt('far', { z: -50 }),
  ];
  const { boxes, world, byId, codes } = await open(entities, bytes, { settings: { reflections: 2 } });
  expect(boxes()).toEqual([
    [1, 1],
    [4, 0],
  ]);
  world.add(byId.nook, Transform3({ x: -2 }));
  world.despawn(byId.hall);
  expect(boxes()).toEqual([
    [0.5, 0],
    [1, -2],
  ]);
  expect(codes()).toEqual([]);
});

test('a bake is used when it arrives, and is freed when its entities go', async () => {
  const { boxes, assets, presenter, device, world, byId, codes } = await open([probeAt('one', {})]);
  expect([boxes(), codes()]).toEqual([[], ['probe-unbaked']]);
  const { textures } = device.live;
  assets.set(ROOM, lightOf([reflection('one')]));
  presenter.noteAsset(ROOM);
  expect([boxes().length, device.live.textures]).toEqual([1, textures + 1]);
  world.despawn(byId.one);
  expect([boxes().length, device.live.textures]).toEqual([0, textures]);
});

test('what can not be used is left out, with a warning', async () => {
  const spawned = await open([], lightOf([]));
  spawned.world.spawn(IrradianceVolume());
  expect([spawned.boxes(), spawned.codes()]).toEqual([[], ['probe-unbaked']]);

  const broken = await open([probeAt('one', {})], lightOf([reflection('one')]));
  broken.world.write(broken.byId.one, ReflectionProbe).intensity = Infinity;
  expect([broken.boxes(), broken.codes()]).toEqual([[], ['probe-invalid']]);

  const cut = await open([probeAt('one', {})], lightOf([reflection('one')]).slice(0, 40));
  expect([cut.boxes(), cut.codes()]).toEqual([[], ['probe-invalid', 'probe-unbaked']]);

  const ids = Array.from({ length: 9 }, (_, nth) => `p${nth}`);
  const many = lightOf(ids.map((id) => reflection(id, 1, 512)));
  const crowded = await open(
    ids.map((id) => probeAt(id, {})),
    many,
    { limits: { textureSize: 2048 } },
  );
  expect([crowded.boxes().length, crowded.codes()]).toEqual([8, ['probe-no-room']]);
});
