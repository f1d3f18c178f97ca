import { expect, test } from 'vitest';
import { Camera3, Mesh, Transform3 } from '../../../src/index.ts';
import { ambientOcclusion, depthOfField, screenReflections } from '../../../src/view.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { rig } from '../effects/rig.ts';

async function viewOf(effects, { width = 64, height = 48, ...graphics } = {}) {
  const device = createNullDevice({ canvas: { width, height } });
  const game = await rig(device, { effects, ...graphics });
  game.world.spawn(Transform3({ z: 5 }), Camera3);
  game.world.spawn(Transform3, Mesh);
  const passes = () => {
    game.draw();
    return device.frame.passes.map(({ label }) => label);
  };
  return { device, game, passes };
}

const all = () => [ambientOcclusion(), screenReflections(), depthOfField({ blur: 0.1 })];
const ofEffects = (passes) => passes.filter((name) => /^(prepass|occlusion|reflections|focus)/.test(name));

test('the three share one prepass', async () => {
  const names = (await viewOf(all())).passes();
  expect(names.filter((name) => /^(prepass|depth)$/.test(name))).toEqual(['prepass']);
  expect(names).toEqual(
    expect.arrayContaining(['occlusion horizons', 'reflections marching', 'focus gathering']),
  );
});

test('none adds a pass while it would change nothing', async () => {
  const effects = [
    ambientOcclusion({ radius: 0 }),
    screenReflections({ strength: 0 }),
    depthOfField({ blur: 0 }),
  ];
  expect(ofEffects((await viewOf(effects)).passes())).toEqual([]);
});

test('the lowest tier has no reflections, unless the game asks', async () => {
  const reflections = screenReflections();
  const { passes } = await viewOf([reflections], { quality: 'low' });
  expect(ofEffects(passes())).toEqual([]);
  reflections.enabled = true;
  expect(passes()).toContain('reflections mixing');
});

test.each([
  [1, 1],
  [3, 200],
  [333, 127],
])('they draw at %i×%i', async (width, height) => {
  const { game, passes } = await viewOf(all(), { width, height });
  expect(passes()).toContain('reflections mixing');
  expect(game.codes()).toEqual([]);
});

test('a later frame makes no GPU object', async () => {
  const { device, passes } = await viewOf(all());
  passes();
  passes();
  const made = [];
  for (const name of ['createBuffer', 'createTexture', 'createBindGroup', 'createPipeline']) {
    const create = device[name].bind(device);
    device[name] = (descriptor) => (made.push(name), create(descriptor));
  }
  passes();
  expect(made).toEqual([]);
});
