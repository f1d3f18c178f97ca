import { beforeAll, describe, expect, test, vi } from 'vitest';
import { compileShader } from '../../../src/tools/shaders/index.ts';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden, readPng } from '../../support/golden.ts';
import { GREEN, RED } from './kit.ts';
import { manyTextures } from './many-textures.ts';
import { scenes } from './scenes.ts';

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });
const browser = useBrowser();
let call;
let page;
beforeAll(async () => void ({ call, page } = await browser.open('tests/view/gpu/page.ts')));

const NOTHING = {
  buffers: 0,
  textures: 0,
  samplers: 0,
  bindGroups: 0,
  pipelines: 0,
  bufferBytes: 0,
  textureBytes: 0,
};

async function expectScene(scene) {
  const { onCanvas, read, live } = await call('draw', scene);
  await expectGolden(`gpu-${scene}`, onCanvas);
  await expectGolden(`gpu-${scene}`, read);
  expect(live).toEqual(NOTHING);
}

describe.each([
  ['webgpu', []],
  ['webgl2', []],
  ['webgl2', ['clipControl']],
  ['webgl2', ['floatTargets']],
  ['webgl2', ['anisotropy', 'multiDraw']],
])('%s without %j', (backend, without) => {
  let capabilities;
  beforeAll(async () => void (capabilities = await call('start', backend, { without })));

  test('declares what it can do', () => {
    const lacking = Object.keys(capabilities).filter((name) => !capabilities[name]);
    // Whether a browser lets pages time the GPU is up to its settings.
    if (lacking.at(-1) === 'timestamps') lacking.pop();
    const never = backend === 'webgl2' ? ['compute', 'storage', 'indirect'] : ['multiDraw'];
    expect(lacking.sort()).toEqual([...never, ...without].sort());
  });

  test.each(Object.keys(scenes))('draws %s, and frees all that it made', expectScene);

  test('each draw of a multi-draw has its own instance index, and later draws have theirs', async () => {
    expect(await call('probe', 'multiDraw')).toEqual([10, 10, 30, 12, 21, 0, 0, 20]);
  });
});

describe.each(['webgpu', 'webgl2'])('%s', (backend) => {
  beforeAll(() => call('start', backend));

  test('a write reaches later passes and not earlier ones', async () => {
    expect(await call('rewriteBetweenPasses')).toEqual([[...RED, ...GREEN], GREEN]);
  });

  test('a pass that has long repeated itself shows any change at once', async () => {
    const stretches = [
      { firsts: [0, 1] },
      { firsts: [0, 2] },
      { firsts: [0, 2], instance: 20 },
      { firsts: [0, 2], instance: 20, lastDraw: false },
      { firsts: [1, 2], scissor: true },
    ];
    expect(await call('countBundles', 'repeats', 10, stretches)).toEqual({
      result: [
        [10, 11, 0, 30],
        [10, 0, 11, 30],
        [20, 0, 21, 30],
        [20, 0, 21, 0],
        [0, 10, 11, 0],
      ],
      // The last two frames of each stretch, but for the one with a scissor.
      bundled: backend === 'webgpu' ? 8 : 0,
    });
  });

  test('one pass fills a float and an integer target, and a region of each reads back', async () => {
    expect(await call('drawIntoTwoTargets')).toEqual([
      [-0.5, 0, 0, 0, 8, 0, 0, 8],
      [7, 70010],
    ]);
  });

  test('constants specialise a shader, whatever they leave unused, with an empty group between two', async () => {
    const variants = [
      {},
      { LIT: true, COUNT: 4_000_000_000, SHIFT: -7, GAIN2: 2 ** 40, UNKNOWN: 1 },
      { LIT: 0, COUNT: 0, GAIN2: -(2 ** -30) },
    ];
    expect(await call('probe', 'constants', variants)).toEqual([
      [0, 7, 8, 0.5],
      [34, 4_000_000_000, 3, 2 ** 40],
      [0, 0, 8, -(2 ** -30)],
    ]);
  });

  test('a pass reads some levels of the texture that it draws into', async () => {
    expect(await call('probe', 'mipRanges')).toEqual([30, 60, 240]);
  });

  test('one pipeline reads 6 textures for its vertices and 16 for its fragments', async () => {
    const shader = await compileShader(manyTextures(6, 16));
    const values = shader.groups.flat().map(({ kind }, index) => (kind === 'texture' ? index + 1 : 0));
    expect(await call('probe', 'manyTextures', shader)).toBe(
      values.reduce((sum, value) => sum + value ** 2, 0),
    );
  });

  test("a frame graph lists its passes, with the GPU's times where it can take them", async () => {
    const { timings, isTimed } = await call('probe', 'timings');
    expect(timings.map(({ name, ms }) => [name, ms >= 0])).toEqual([
      ['first', isTimed],
      ['second', isTimed],
    ]);
    if (backend === 'webgpu') expect(isTimed).toBe(true);
  });

  test("a bitmap's bytes arrive unchanged, whatever their alpha", async () => {
    const bytes = [201, 99, 7, 3, 10, 130, 250, 0, 1, 2, 3, 255];
    expect(await call('roundTripBitmap', bytes)).toEqual([bytes, bytes]);
  });

  test('the picture follows the size of the canvas', async () => {
    expect(await call('resize', 1, 2)).toEqual([...RED, ...GREEN]);
  });

  test('a translucent canvas applies alpha once', async () => {
    await call('start', backend, { translucent: true });
    const expected = [255, 128, 128, 255, ...RED];
    const pixels = await call('showThrough');
    expect(Math.max(...pixels.map((value, index) => Math.abs(value - expected[index])))).toBeLessThanOrEqual(
      1,
    );
  });

  test('a lost device is harmless, and its successor draws on the same canvas', async () => {
    await call('start', backend);
    for (let round = 0; round < 2; round++) {
      expect(await call('loseAndRecover')).toEqual({ old: true, fresh: false, live: NOTHING });
      await expectScene('cubes');
    }
    await expectGolden('gpu-cubes', await readPng(await page.locator('canvas').screenshot()));
  });
});

test('WebGPU computes into a buffer and a texture', async () => {
  await call('start', 'webgpu');
  expect(await call('compute')).toEqual([
    [1, 4, 9, 16],
    [101, 104, 109, 116],
  ]);
});

test('a refused WebGPU device leaves the canvas free for WebGL2', async () => {
  expect(await call('fallBack')).toEqual(['none', 'webgl2']);
});

test('a warm WebGL2 frame asks the context nothing, and a repeated draw is one call', async () => {
  await call('start', 'webgl2');
  const one = await call('callsInFrame', 1);
  expect(one.filter((name) => /^(get|is|check|read|finish|create)/.test(name))).toEqual([]);
  expect(await call('callsInFrame', 11)).toHaveLength(one.length + 10);
});

test('going between pools of vertices costs WebGL2 one call', async () => {
  const few = await call('callsInFrame', 2, 2);
  expect(await call('callsInFrame', 12, 2)).toHaveLength(few.length + 20);
});

test('WebGL2 pipelines share a program unless a constant that they use differs', async () => {
  const depthOnly = { fragmentEntry: null, colorFormats: [], depthFormat: 'depth32float' };
  expect(await call('programsFor', [{}, { cull: 'back' }, { constants: { COUNT: 7, UNKNOWN: 1 } }])).toBe(1);
  expect(await call('programsFor', [{}, { constants: { LIT: true } }])).toBe(2);
  expect(await call('programsFor', [depthOnly, { ...depthOnly, constants: { LIT: true } }])).toBe(1);
});

test('the harness notices what either API objects to', async () => {
  await page.evaluate(async () => {
    new OffscreenCanvas(1, 1).getContext('webgl2').enable(0);
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    device.createBuffer({ size: 4, usage: 0 });
    await device.queue.onSubmittedWorkDone();
  });
  const problems = [];
  await expect.poll(() => problems.push(...browser.takeProblems()), { timeout: 20_000 }).toBe(2);
});
