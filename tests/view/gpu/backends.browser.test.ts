import { beforeAll, describe, expect, test, vi } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden, readPng } from '../../support/golden.ts';
import { GREEN, RED } from './kit.ts';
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
  ['webgl2', ['anisotropy']],
])('%s without %j', (backend, without) => {
  let capabilities;
  beforeAll(async () => void (capabilities = await call('start', backend, { without })));

  test('declares what it can do', () => {
    const lacking = Object.keys(capabilities).filter((name) => !capabilities[name]);
    expect(lacking).toEqual([...(backend === 'webgl2' ? ['compute', 'storage'] : []), ...without]);
  });

  test.each(Object.keys(scenes))('draws %s, and frees all that it made', expectScene);
});

describe.each(['webgpu', 'webgl2'])('%s', (backend) => {
  beforeAll(() => call('start', backend));

  test('a write reaches later passes and not earlier ones', async () => {
    expect(await call('rewriteBetweenPasses')).toEqual([[...RED, ...GREEN], GREEN]);
  });

  test('one pass fills a float and an integer target, and a region of each reads back', async () => {
    expect(await call('drawIntoTwoTargets')).toEqual([
      [-0.5, 0, 0, 0, 8, 0, 0, 8],
      [7, 70010],
    ]);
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
