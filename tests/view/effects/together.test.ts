import { describe, expect, test } from 'vitest';
import { assetHandle, Camera3, Material, Mesh, Transform3 } from '../../../src/index.ts';
import { compileMaterial } from '../../../src/tools/shaders/index.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { cookYard } from './cooked.ts';
import { EFFECT_NAMES, yard } from './yard.ts';

const CAPABILITIES = [
  'compute',
  'storage',
  'clipControl',
  'floatTargets',
  'anisotropy',
  'multiDraw',
  'timestamps',
];
let files;

/** The null back end checks every draw, binding and limit. */
async function shown(graphics = {}, without = []) {
  const device = createNullDevice({ canvas: { width: 64, height: 48 }, without });
  const game = await yard(device, { ...(await (files ??= cookYard())), ...graphics });
  return {
    ...game,
    device,
    passes: (on = device) => (game.draw(), on.frame.passes.map(({ label }) => label)),
  };
}

describe('every effect at once', () => {
  test('shares one prepass, and splits the scene once', async () => {
    const game = await shown();
    const passes = game.passes();
    expect(passes.filter((name) => /^(?:prepass|depth|meshes|blended meshes|tone map)$/.test(name))).toEqual([
      'prepass',
      'meshes',
      'blended meshes',
      'tone map',
    ]);
    expect(game.codes()).toEqual([]);
  });

  test.each(CAPABILITIES)('draws without %s', async (capability) => {
    const game = await shown({ more: ['tracedShadows', 'tracedReflections'] }, [capability]);
    expect(game.passes()).toContain('blended meshes');
    const lacksRays = capability === 'compute' || capability === 'storage';
    expect(game.codes()).toEqual(lacksRays ? ['effect-unsupported', 'effect-unsupported'] : []);
  });

  test.each([
    { msaa: false },
    { resolutionScale: 0.25 },
    { resolutionScale: 2, bloom: 0.3 },
    { quality: 'low' },
    { quality: 'ultra', shadows: false },
    { debug: 'normals' },
  ])('draws with %o', async (graphics) => {
    const game = await shown(graphics);
    expect(game.passes()).toContain('meshes');
    expect(game.codes()).toEqual([]);
  });

  test('draws a split screen, a picture, an orthographic camera and first-person meshes', async () => {
    const game = await shown({ resolutionScale: 0.5 });
    const { world } = game;
    const viewport = { x: 0.5, y: 0, width: 0.5, height: 0.7 };
    world.spawn(Transform3({ y: 1, z: 4 }), Camera3({ viewport, order: 1, projection: 'orthographic' }));
    const picture = world.spawn(Transform3({ y: 1, z: 3 }), Camera3({ picture: { width: 20, height: 12 } }));
    world.spawn(Transform3({ y: 1 }), Mesh, Material({ picture }));
    world.spawn(Transform3({ y: 1.2, z: 2 }), Mesh({ firstPerson: true }));
    const passes = game.passes();
    expect(passes.filter((name) => name === 'prepass')).toHaveLength(3);
    expect(passes).toContain('first person');
    expect(game.codes()).toEqual([]);
  });

  test('leaves only the plain passes when all are switched off, and frees what they held', async () => {
    const game = await shown();
    game.passes();
    const { textureBytes } = game.device.live;
    for (const name of EFFECT_NAMES) game.effects[name].enabled = false;
    for (let frame = 0; frame < 10; frame++) game.draw();
    // The soft particle still wants depth.
    expect(game.passes().filter((name) => !name.includes('shadow'))).toEqual(['depth', 'meshes', 'tone map']);
    expect(game.device.live.textureBytes).toBeLessThan(textureBytes);
  });

  test('compiles nothing in play, and makes no object once it has settled', async () => {
    const game = await shown();
    await game.presenter.warm();
    const warmed = new Set(game.device.objects);
    for (let frame = 0; frame < 8; frame++) game.draw();
    const late = [...game.device.objects].filter(
      (object) => object.descriptor?.shader && !warmed.has(object),
    );
    const settled = new Set(game.device.objects);
    for (let frame = 0; frame < 8; frame++) game.draw();
    expect(
      [...game.device.objects].filter((object) => !settled.has(object)).map(({ label }) => label),
    ).toEqual([]);
    // Particles make theirs when an effect is first seen.
    expect(late.map(({ label }) => label).filter((label) => !label.startsWith('particles'))).toEqual([]);
  });

  test('draws the same passes after a lost device, and leaves nothing on either', async () => {
    const game = await shown();
    const before = game.passes();
    const fresh = createNullDevice({ canvas: { width: 64, height: 48 } });
    game.device.simulateLoss();
    game.draw();
    game.presenter.setDevice(fresh);
    expect(game.passes(fresh)).toEqual(before);
    game.presenter.dispose();
    for (const device of [game.device, fresh])
      expect([...device.objects].map(({ label }) => label)).toEqual(['canvas']);
  });

  test('lights a custom material, and warns of the images for which no unit is left', async () => {
    const text = `import tickwright::{Surface, Fragment, Image, sample};
      struct Params { a: Image, b: Image, c: Image }
      fn surface(surface: Surface, fragment: Fragment, params: Params) -> Surface {
        var out = surface;
        out.color = sample(params.a, fragment.uv) * sample(params.c, fragment.uv);
        return out;
      }`;
    const game = await shown();
    const shader = assetHandle('material', 'three');
    const image = assetHandle('image', 'warm');
    game.assets.set(shader, await compileMaterial({ file: 'three.material.wesl', text }));
    game.world.spawn(Transform3, Mesh, Material({ shader, params: { a: image, b: image, c: image } }));
    game.draw();
    const drawn = game.device.frame.draws.filter(({ pipeline }) =>
      pipeline.descriptor.shader.label.includes('three'),
    );
    expect(drawn.map(({ pipeline }) => pipeline.label)).toEqual(
      expect.arrayContaining(['prepass', 'solid meshes']),
    );
    expect(game.codes()).toEqual(['material-maps']);
  });
});
