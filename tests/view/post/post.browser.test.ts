import { beforeAll, describe, expect, test } from 'vitest';
import { Color } from '../../../src/core/math/index.ts';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';
import { compilePasses } from './passes.ts';

const LIGHTS = [
  [0, 0, 0],
  [0.02, 0.03, 0.05],
  [0.18, 0.18, 0.18],
  [1, 0.5, 0.1],
  [0, 0, 1],
  [8, 2, 0.5],
  [100, 100, 100],
];
/** Each light in sRGB, worked out in double precision from the curves that three.js uses. */
const MAPPED = {
  neutral: '000000 081d33 696969 f0ae48 2121f1 fecfc1 ffffff',
  agx: '000000 253447 808080 cead7e 3467de ffe4cd ffffff',
  aces: '000000 151f30 7f7f7f e7c777 0000e4 fff4de ffffff',
  none: '000000 27303f 767676 ffbc59 0000ff ffffbc ffffff',
};

const browser = useBrowser();
let call;
let passes;
beforeAll(async () => {
  passes = await compilePasses();
  ({ call } = await browser.open('tests/view/post/page.ts'));
});

const opaque = (lights, gain = 1) => lights.flatMap((light) => [...light.map((part) => part * gain), 1]);
const encoded = (pixels) =>
  pixels.map((part, at) => 255 * (at % 4 === 3 ? part : Color.channelFromLinear(part)));
const row = async (pixels, more) =>
  (await call('draw', { width: pixels.length / 4, layers: [pixels], ...more })).data;
const picture = (width, height, lightAt) => ({
  width,
  height,
  layers: [
    opaque(Array.from({ length: width * height }, (_, at) => lightAt(at % width, Math.floor(at / width)))),
  ],
});

function expectNear(bytes, expected, tolerance = 1) {
  const snapped = [...bytes].map((byte, at) =>
    Math.abs(byte - expected[at]) <= tolerance ? expected[at] : byte,
  );
  expect(snapped).toEqual([...expected]);
}

describe.each([
  ['webgpu', []],
  ['webgl2', []],
  ['webgl2', ['floatTargets', 'clipControl']],
])('%s without %j', (backend, without) => {
  const isHdr = without.length === 0;
  beforeAll(() => call('start', backend, without, passes));

  test.each(Object.keys(MAPPED))('the tone map %s follows its curve, after exposure', async (toneMap) => {
    const count = isHdr ? LIGHTS.length : 5;
    const exposure = isHdr ? 4 : 1;
    const bytes = MAPPED[toneMap].split(' ').flatMap((hex) => [...Buffer.from(`${hex}ff`, 'hex')]);
    const shown = await row(opaque(LIGHTS.slice(0, count), 1 / exposure), {
      settings: { toneMap, exposure },
    });
    expectNear(shown, bytes.slice(0, 4 * count), isHdr ? 1 : 2);
  });

  test('toggling post-processing leaves blending the same, in linear light', async () => {
    const layers = [
      [0.4, 0, 0, 1, 0, 0, 0, 0],
      [0, 0.15, 0, 0.5, 0, 0.15, 0, 0.5],
    ];
    const expected = encoded([0.2, 0.15, 0, 1, 0, 0.15, 0.5, 1]);
    for (const more of [{}, { bloom: 1 }, { passes: [['same']] }, { passes: [['same', {}, true]] }]) {
      const settings = { toneMap: 'none', ...more };
      expectNear(
        (await call('draw', { width: 2, layers, beneath: [0, 0, 1, 1], settings })).data,
        expected,
        1.5,
      );
    }
  });

  test('a half-covered pixel is half of the tone-mapped colour, on the canvas and on the page', async () => {
    const layers = [[0.8, 0.4, 0.1, 1, 0.4, 0.2, 0.05, 0.5, 0, 0, 0, 0]];
    const { data, onBluePage } = await call('draw', { width: 3, layers, settings: { toneMap: 'agx' } });
    const whole = [...data.subarray(0, 3)];
    const half = whole.map((byte) => Color.channelToLinear(byte / 255) / 2);
    expectNear(data.subarray(4), encoded([...half, 0.5, 0, 0, 0, 0]), 1.5);
    expectNear(
      onBluePage.subarray(4),
      [whole[0] / 2, whole[1] / 2, (whole[2] + 255) / 2, 255, 0, 0, 255, 255],
      2,
    );
  });

  test('the background is exact, and stays within the area', async () => {
    const lens = { background: Color.parse('#4080c0') };
    const area = { left: 1, top: 0, width: 2, height: 1 };
    const layers = [[0, 0, 0, 0, 0, 0, 0, 1]];
    for (const settings of [{ toneMap: 'aces', exposure: 3 }, { passes: [['same', {}, true]] }]) {
      const { data } = await call('draw', { width: 4, layers, beneath: [1, 0, 0, 1], area, lens, settings });
      expect([...data]).toEqual([255, 0, 0, 255, 0x40, 0x80, 0xc0, 255, 0, 0, 0, 255, 255, 0, 0, 255]);
    }
  });

  test("a game's pass reads colour, depth and its parameters, before the tone map or after", async () => {
    const pixels = opaque([
      [0.2, 0.2, 0.2],
      [0.9, 0.9, 0.9],
    ]);
    const through = (pass, more) =>
      row(pixels, { settings: { toneMap: 'none', exposure: 2, passes: [pass] }, ...more });
    const params = { gain: 0.5, color: '#ff0' };
    expectNear(await through(['tint', params]), encoded([0.2, 0.2, 0, 1, 0.9, 0.9, 0, 1]));
    expectNear(await through(['tint', params, true]), encoded([0.2, 0.2, 0, 1, 0.5, 0.5, 0, 1]));
    expectNear(await through(['mirror']), encoded([1, 1, 1, 1, 0.4, 0.4, 0.4, 1]));
    for (const [lens, metres] of [
      [{ near: 1, far: Infinity }, 4],
      [{ near: 1, far: 9 }, 3],
      [{ projection: 'orthographic', near: 1, far: 9 }, 7],
    ]) {
      const shown = await through(['facts', {}, true], { lens });
      expectNear(shown.subarray(0, 4), encoded([metres / 10, 0.5, 0.2, 1]));
    }
  });

  test('bright things glow, and dim ones do not', async () => {
    const scene = picture(127, 72, (x, y) => {
      if (Math.hypot(x - 30, y - 24) < 6) return [12, 4, 0.8];
      if (x === 100 && y > 12 && y < 60) return [1, 8, 20];
      if (Math.hypot(x - 64, y - 50) < 1.5) return [40, 40, 40];
      return Math.abs(x - 22) < 8 && Math.abs(y - 58) < 6 ? [0.1, 0.35, 0.1] : [0.004, 0.004, 0.008];
    });
    const settings = { toneMap: 'aces', bloom: isHdr ? 0.4 : 2 };
    await expectGolden(isHdr ? 'post-bloom' : 'post-bloom-bytes', await call('draw', { ...scene, settings }));
  });

  test('a moving glint keeps its glow', async () => {
    const totals = [];
    for (let step = 0; step < 4; step++) {
      const scene = picture(64, 64, (x, y) =>
        x === 30 + step && y === 31 + (step >> 1) ? [20, 20, 20] : [0, 0, 0],
      );
      const settings = { toneMap: 'none', bloom: 1, exposure: isHdr ? 1 : 20 };
      const { data } = await call('draw', { ...scene, settings });
      totals.push(data.reduce((sum, byte, at) => sum + (at % 4 ? 0 : Color.channelToLinear(byte / 255)), 0));
    }
    expect(Math.min(...totals)).toBeGreaterThan(2);
    expect(Math.max(...totals) / Math.min(...totals)).toBeLessThan(1.05);
  });

  test('NaN and negative light stay in their pixels, and infinity is no worse than very bright', async () => {
    const grey = [0.2, 0.2, 0.2];
    const shown = async (odd) => {
      const scene = picture(16, 16, (x, y) => (x === 8 && y === 8 ? [odd, odd, odd] : grey));
      return (await call('draw', { ...scene, settings: { toneMap: 'agx', bloom: 0.3 } })).data;
    };
    const black = await shown(0);
    expectNear(await shown('NaN'), black);
    expectNear(await shown(-5), black);
    // A software GPU stores infinity in a half float as NaN.
    expect([black, await shown(60_000)]).toContainEqual(await shown('Infinity'));
  });
});
