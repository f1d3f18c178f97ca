import { describe, expect, test } from 'vitest';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { BLUE, GREEN, kitFor, OVER, RED, SRGB } from './kit.ts';
import { probes } from './probes.ts';
import { scenes } from './scenes.ts';
import cube from './shaders/cube.wesl';
import pulled from './shaders/pulled.wesl';
import squares from './shaders/squares.wesl';
import textured from './shaders/textured.wesl';

const start = (options) => kitFor(createNullDevice({ canvas: { width: 64, height: 64 }, ...options }));

function record(scene) {
  const kit = start();
  scenes[scene](kit);
  kit.device.present();
  return kit.device.frame;
}

describe('recording', () => {
  test('a multi-draw is one call, and a record for each of its draws', async () => {
    const kit = start();
    await probes.multiDraw(kit);
    const [{ calls, draws }] = kit.device.pending.passes;
    expect(calls).toBe(3);
    expect(draws.map(({ firstInstance }) => firstInstance)).toEqual([10, 11, 12, 20, 21, 30]);
    expect(draws[0].attribute('column')).toEqual([[1], [0]]);
  });

  test('reading one level while drawing into another is no feedback', async () => {
    const kit = start();
    await probes.mipRanges(kit);
    expect(kit.device.pending.draws).toHaveLength(6);
  });

  // The scene left out needs a browser to make its bitmap.
  test.each(Object.keys(scenes).filter((name) => name !== 'quads'))(
    'accepts the scene %s, as the real back ends do',
    (scene) => {
      expect(record(scene).draws.length).toBeGreaterThan(0);
    },
  );

  test('a draw keeps the buffer contents of its own moment', () => {
    const { device, buffer, quadPipeline, onCanvas } = start();
    const quad = buffer({ usage: 'vertex', size: 20 });
    for (const color of [RED, GREEN]) {
      device.writeBuffer(quad, 16, new Uint8Array(color));
      onCanvas((pass) => {
        pass.setPipeline(quadPipeline());
        pass.setVertexBuffer(0, quad);
        pass.draw(4);
      });
    }
    device.writeBuffer(quad, 16, new Uint8Array(BLUE));
    device.present();
    expect(device.frame.draws.map((draw) => draw.attribute('color'))).toEqual([
      [[1, 0, 0, 1]],
      [[0, 1, 0, 1]],
    ]);
    expect(device.frame.uploads.map(({ bytes }) => bytes)).toEqual([4, 4, 4]);
    device.present();
    expect([device.frame.draws, device.framesPresented]).toEqual([[], 2]);
  });

  test('attributes are decoded after offsets and indexing', () => {
    const [draw] = record('offsets').draws;
    expect(draw.vertices()).toEqual([8, 9, 10, 11]);
    expect(draw.attribute('column')[0]).toEqual([34, 12]);
    expect(draw.attribute('row')).toEqual([
      [-34, 12],
      [-50, 12],
    ]);
    expect(draw.attribute('blue').map((color) => color[2])).toEqual([0, 1]);
  });

  test('uniforms are decoded at their dynamic offsets', () => {
    const [, second] = record('cubes').draws;
    expect(second.uniform('near')).toBe(1);
    expect(second.uniform('placement')).toMatchObject({
      scale: Math.fround(0.8),
      center: [0, 0.1, -4.2].map(Math.fround),
    });
    expect(second.uniform('placement').turn.slice(2, 5)).toEqual([0.53, 0, 0.88].map(Math.fround));
  });

  test('each pass starts with the whole target in view', () => {
    expect(record('viewports').draws.map(({ viewport, scissor }) => `${viewport} ${scissor}`)).toEqual([
      '4,8,40,24 0,0,64,64',
      '0,0,64,64 24,40,36,12',
      '0,0,64,64 0,0,64,64',
    ]);
  });

  test('written texels read back from their place', async () => {
    const { device, texture } = start();
    const grey = texture({ format: 'r8unorm', width: 3, height: 2 });
    device.writeTexture(grey, Uint8Array.of(5, 6), { x: 1, width: 1 });
    expect([...new Uint8Array(await device.readPixels(grey))]).toEqual([0, 5, 0, 0, 6, 0]);
  });
});

describe('lifetimes', () => {
  test('counts follow creation and destruction, and leave out the canvas', () => {
    const { device, buffer, texture, sampler, destroyAll } = start();
    const before = { ...device.live };
    device.canvasTexture();
    buffer({ usage: 'vertex', size: 20 });
    texture({ dimension: 'cube', width: 4, height: 4, mipLevels: 'all' });
    const twice = sampler();
    expect(device.live).toMatchObject({
      buffers: 1,
      bufferBytes: 32,
      textures: 1,
      textureBytes: 21 * 6 * 4,
      samplers: 1,
    });
    twice.destroy();
    destroyAll();
    expect(device.live).toEqual(before);
  });

  test('the canvas texture is replaced only by a resize', () => {
    const canvas = { width: 8, height: 4 };
    const device = createNullDevice({ canvas });
    const first = device.canvasTexture();
    expect(device.canvasTexture()).toBe(first);
    canvas.width = 0;
    expect(device.canvasTexture()).toMatchObject({ width: 1, height: 4 });
    expect(() => device.beginPass({ colors: [{ texture: first }] })).toThrow('gpu-destroyed');
  });

  test('a lost device records nothing, and its successor keeps its options but not its objects', async () => {
    const kit = start({ without: ['compute'] });
    const stale = kit.texture();
    kit.device.simulateLoss();
    await kit.device.lost;
    scenes.mips(kit);
    expect(kit.device.pending).toMatchObject({ uploads: [], passes: [] });
    const fresh = await kit.device.recover();
    expect(fresh).toMatchObject({ isLost: false, capabilities: { compute: false }, live: { textures: 0 } });
    expect(() => fresh.beginPass({ colors: [{ texture: stale }] })).toThrow('gpu-destroyed');
  });

  test('destroying a device, even inside a pass, frees everything and is not a loss', async () => {
    const { device, texture } = start();
    device.beginPass({ colors: [{ texture: texture() }] });
    device.destroy();
    expect(device.live.textures).toBe(0);
    expect(await Promise.race([device.lost, Promise.resolve('pending')])).toBe('pending');
  });
});

describe('misuse', () => {
  const vertices = (kit) => kit.buffer({ usage: 'vertex', size: 32 });
  const inPass = (use) => (kit) => kit.onCanvas((pass) => use(pass, kit));
  const withQuad = (use) =>
    inPass((pass, kit) => {
      pass.setPipeline(kit.quadPipeline());
      pass.setVertexBuffer(0, vertices(kit));
      use(pass, kit);
    });
  const placement = (kit) => {
    const uniforms = kit.buffer({ usage: 'uniform', size: 512 });
    return kit.group(cube.groups[0], { placement: uniforms, near: uniforms });
  };

  test.each([
    [
      'a write past the end',
      'gpu-range',
      (kit) => kit.device.writeBuffer(vertices(kit), 28, new Float32Array(2)),
    ],
    [
      'an unaligned write',
      'gpu-range',
      (kit) => kit.device.writeBuffer(vertices(kit), 0, new Uint16Array(1)),
    ],
    [
      'a write inside a pass',
      'gpu-pass-open',
      inPass((_, kit) => kit.device.writeBuffer(vertices(kit), 0, new Float32Array(1))),
    ],
    ['presenting inside a pass', 'gpu-pass-open', inPass((_, kit) => kit.device.present())],
    ['ending a pass twice', 'gpu-pass-ended', inPass((pass) => pass.end())],
    ['too few texels', 'gpu-range', (kit) => kit.device.writeTexture(kit.texture(), new Uint8Array(4))],
    ['an empty texture', 'gpu-texture', (kit) => kit.texture({ width: 0 })],
    [
      'mips of integers',
      'gpu-texture',
      (kit) => kit.device.generateMips(kit.texture({ format: 'r32uint', mipLevels: 2 })),
    ],
    ['a missing resource', 'gpu-binding', (kit) => kit.group(textured.groups[0], { picture: kit.texture() })],
    [
      'filtering 32-bit floats',
      'gpu-binding',
      (kit) =>
        kit.group(textured.groups[0], {
          picture: kit.texture({ format: 'rgba32float' }),
          reader: kit.sampler(),
        }),
    ],
    ['an unknown entry point', 'gpu-entry', (kit) => kit.quadPipeline({ fragmentEntry: 'none' })],
    ['an input with no attribute', 'gpu-pipeline', (kit) => kit.quadPipeline({ vertexLayouts: [] })],
    [
      'layouts that miss a binding',
      'gpu-pipeline',
      (kit) => kit.quadPipeline({ shader: textured, groups: pulled.groups }),
    ],
    [
      'an empty layout for a group that is read',
      'gpu-pipeline',
      (kit) => kit.quadPipeline({ shader: textured, groups: [[]] }),
    ],
    [
      'levels that a texture lacks',
      'gpu-range',
      (kit) =>
        kit.group(textured.groups[0], {
          picture: { texture: kit.texture(), mipLevel: 1 },
          reader: kit.sampler(),
        }),
    ],
    [
      'more draws than are listed',
      'gpu-range',
      inPass((pass) => pass.multiDrawIndexed(new Int32Array(2), new Int32Array(2), 1, 2, 0)),
    ],
    [
      'blending integers',
      'gpu-pipeline',
      (kit) => kit.quadPipeline({ colorFormats: ['r32uint'], blend: OVER }),
    ],
    [
      'a pipeline for another format',
      'gpu-pipeline',
      inPass((pass, kit) => pass.setPipeline(kit.quadPipeline({ colorFormats: ['rgba8unorm'] }))),
    ],
    [
      'attachments of two sizes',
      'gpu-pass',
      (kit) =>
        kit.device.beginPass({
          colors: [{ texture: kit.texture() }, { texture: kit.texture({ width: 8 }) }],
        }),
    ],
    [
      'sampling the target',
      'gpu-feedback',
      inPass((pass, kit) => kit.pictures(pass, { picture: kit.device.canvasTexture() }, [0, 0, 1, 1])),
    ],
    ['a draw with no pipeline', 'gpu-draw', inPass((pass) => pass.draw(3))],
    [
      'a draw with no bind group',
      'gpu-binding',
      inPass((pass, kit) => kit.quads(pass, { shader: textured }, [0, 0, 1, 1])),
    ],
    ['an instance past the end', 'gpu-range', withQuad((pass) => pass.draw(4, 1, 0, 1))],
    ['a scissor outside the target', 'gpu-range', inPass((pass) => pass.setScissor(60, 0, 5, 1))],
    ['a missing dynamic offset', 'gpu-binding', inPass((pass, kit) => pass.setBindGroup(0, placement(kit)))],
    [
      'an unaligned dynamic offset',
      'gpu-range',
      inPass((pass, kit) => pass.setBindGroup(0, placement(kit), Uint32Array.of(64))),
    ],
  ])('%s fails with %s', (_name, code, misuse) => {
    expect(() => misuse(start())).toThrow(expect.objectContaining({ code }));
  });

  test.each([
    [
      { without: ['compute'] },
      'gpu-capability',
      (kit) => kit.device.createComputePipeline({ shader: squares }),
    ],
    [{ without: ['storage'] }, 'gpu-capability', (kit) => kit.buffer({ usage: 'storage', size: 4 })],
    [
      { without: ['floatTargets'] },
      'gpu-capability',
      (kit) => kit.quadPipeline({ colorFormats: ['rgba16float'] }),
    ],
    [{ limits: { textureSize: 32 } }, 'gpu-texture', (kit) => kit.texture()],
    [
      { limits: { texturesPerStage: 2 } },
      'gpu-limit',
      (kit) => kit.pipeline({ shader: pulled, colorFormats: [SRGB] }),
    ],
  ])('the option %j takes away what works without it', (options, code, use) => {
    use(start());
    expect(() => use(start(options))).toThrow(expect.objectContaining({ code }));
  });
});
