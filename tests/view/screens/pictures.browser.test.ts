import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { compileSpriteShader } from '../../../src/tools/shaders/index.ts';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';

const browser = useBrowser();
const CAPABILITIES = ['compute', 'storage', 'clipControl', 'floatTargets', 'anisotropy'];
const SHEETS = ['sprites', 'shapes', 'groups', 'cameras', 'shader'];
let call;
let glow;

beforeAll(async () => {
  glow = await compileSpriteShader(fileURLToPath(new URL('glow.wesl', import.meta.url)));
  ({ call } = await browser.open('tests/view/screens/page.ts'));
}, 60_000);

const toLinear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
const toByte = (light) =>
  255 * (light <= 0.0031308 ? light * 12.92 : 1.055 * Math.min(light, 1) ** (1 / 2.4) - 0.055);
const pixelsOf = (data) =>
  Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(i * 4, i * 4 + 4)]);
const coloursOf = (data) => [...new Set(pixelsOf(data).map(String))];

function expectPixel(actual, expected) {
  const error = Math.max(...expected.map((channel, i) => Math.abs(channel - actual[i])));
  expect(error, `${actual} against ${expected}`).toBeLessThan(1.5);
}

describe.each(['webgpu', 'webgl2'])('%s', (backend) => {
  beforeAll(() => call('start', backend, {}, glow));

  test.each(SHEETS)('draws the %s sheet', async (name) => {
    await expectGolden(`draw-${name}`, await call('draw', name));
  });

  test('blends in linear light by each mode', async () => {
    const pixels = pixelsOf((await call('draw', 'blends')).data);
    const [alpha, under] = [128 / 255, toLinear(128)];
    const modes = [
      (over) => over + under * (1 - alpha),
      (over) => over + under,
      (over) => over * under + under * (1 - alpha),
      (over) => over + under * (1 - over),
    ];
    modes.forEach((blend, i) => {
      const expected = [255, 128, 0].map((byte) => toByte(blend(toLinear(byte) * alpha)));
      expectPixel(pixels[16 + i * 4 + 1], [...expected, 255]);
    });
  });

  test('applies alpha exactly once, whether it comes from an image, a tint, a shape or a group', async () => {
    const pixels = pixelsOf((await call('draw', 'translucent')).data);
    const expected = [255, 128, 0].map((byte) => toByte((toLinear(byte) * 128) / 255));
    for (const x of [1, 5, 9, 13]) expectPixel(pixels[16 + x], [...expected, 128]);
  });

  test('leaves no dark fringe where an image is filtered', async () => {
    const { data } = await call('draw', 'fringe');
    expect(Math.min(...data)).toBeGreaterThanOrEqual(254);
  });

  test('shows no gaps between tiles and no neighbouring frames, at any position and zoom', async () => {
    const cameras = [0.11, 0.3, 0.77, 1, 1.37, 2.5, 7.3].flatMap((zoom) => [
      { zoom, origin: 0, rotation: 0, pixelSnap: 'off' },
      { zoom, origin: 1e7 / 3, rotation: 0.3, pixelSnap: 'off' },
      { zoom, origin: -77.7, rotation: 0, pixelSnap: 'on' },
    ]);
    const pictures = await call('drawEach', 'floor', cameras);
    pictures.forEach((data, i) =>
      expect(coloursOf(data), JSON.stringify(cameras[i])).toEqual(['0,255,0,255']),
    );
  });

  test('keeps a much reduced image steady as it moves', async () => {
    const pictures = await call('drawEach', 'distant', [{ x: 0 }, { x: 0.13 }, { x: 0.4 }]);
    const grey = toByte(0.5);
    for (const pixel of pictures.flatMap(pixelsOf)) expectPixel(pixel, [grey, grey, grey, 255]);
  });

  test('draws the same picture after its device is lost', async () => {
    await expectGolden('draw-groups', await call('drawAfterLoss', 'groups'));
    browser.takeProblems();
  });

  test('draws the same pictures with every capability off', async () => {
    await call('start', backend, { without: CAPABILITIES, limits: { textureSize: 2048 } }, glow);
    for (const name of SHEETS) await expectGolden(`draw-${name}`, await call('draw', name));
  }, 30_000);
});
