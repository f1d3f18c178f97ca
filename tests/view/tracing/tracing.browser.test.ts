/** @module-tag long */
import { beforeAll, describe, expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';
import { sunnySky } from './sunny-sky.ts';

const browser = useBrowser();
let call;

const channel = (light, nth) => light.filter((_, at) => at % 4 === nth);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function traced(scene, given, paths) {
  await call('furnish', scene, given);
  return channel((await call('draw', 8, 8, { paths })).light, 1);
}

beforeAll(async () => {
  ({ call } = await browser.open('tests/view/tracing/page.ts'));
  await call('start', sunnySky());
}, 60_000);

describe('the path tracer', () => {
  test.each([
    ['matte', { specular: 0 }],
    ['plastic', { roughness: 0.3 }],
    ['rough metal', { metallic: 1, roughness: 0.8 }],
    ['a mirror', { metallic: 1, roughness: 0 }],
    ['coated cloth', { clearcoat: 1, sheen: '#fff' }],
    ['glass', { transmission: 1, thickness: 1, roughness: 0.1 }],
  ])('neither gains nor loses light off white %s in a furnace', async (_, material) => {
    const light = mean(await traced('furnace', material, { samples: 32, bounces: 64 }));
    expect(Math.abs(light - 1)).toBeLessThan(0.015);
  });

  test.each([
    [0, 1.5],
    [1, 1.75],
    [64, 2],
  ])('sums %i bounces in a glowing box as a geometric series', async (bounces, sum) => {
    const light = mean(await traced('oven', 0.5, { samples: 32, bounces }));
    expect(Math.abs(light / sum - 1)).toBeLessThan(0.01);
  });

  test.each([
    ['lamp', 8 / 2 ** 2 / Math.PI],
    ['sun', (2 * Math.sin(Math.PI / 6)) / Math.PI],
    // The form factor of a square whose half side is its height.
    ['panel', (4 / Math.PI) * Math.SQRT1_2 * Math.atan(Math.SQRT1_2)],
  ])('lights a floor under a %s as the closed form does', async (scene, light) => {
    expect(mean(await traced(scene, null, { samples: 16, bounces: 0 })) / light).toBeCloseTo(1, 2);
  });

  test('follows the same paths as the one on the processor', async () => {
    await call('furnish', 'everything');
    const { light } = await call('draw', 48, 36, { paths: { samples: 2 } });
    const expected = await call('reference', 48, 36, { samples: 2 });
    // The top rows are sky, which is drawn and not traced.
    const from = 48 * 14 * 4;
    const isNear = expected
      .slice(from)
      .map((own, at) => +(Math.abs(light[from + at] - own) <= 0.01 * own + 1e-3));
    expect(mean(isNear)).toBeGreaterThan(0.98);
  });

  test('adds to its picture with each frame, and starts again when anything moves', async () => {
    await call('furnish', 'everything');
    const paths = { samples: 5, samplesPerFrame: 2 };
    const slowly = await call('draw', 16, 12, { paths }, 4);
    expect(slowly.progress).toEqual([2, 4, 5]);
    await call('moveCamera', 1);
    expect((await call('draw', 16, 12, { paths }, 1)).progress).toEqual([2]);
    await call('moveCamera', -1);
    const atOnce = await call('draw', 16, 12, { paths });
    expect(atOnce.progress).toEqual([2, 5]);
    expect(atOnce.light).toEqual(slowly.light);
  });

  test('draws its picture', async () => {
    await call('furnish', 'everything');
    const picture = await call('draw', 96, 72, { paths: { samples: 8, bounces: 4 } });
    await expectGolden('tracing-paths', picture, { threshold: 0.05, allowedPixels: 60 });
  });
});

describe('traced shadows', () => {
  test.each([1, 4, 200])('have the penumbra that the sun casts from %d m', async (height) => {
    const width = 0.4;
    await call('furnish', 'eave', height);
    const { light } = await call('draw', 64, 64, { shadows: { angle: width / height, rays: 32 } });
    const row = channel(light, 1).slice(64 * 32, 64 * 33);
    const errors = row.map((found, column) => {
      // The share of a disc that lies to one side of a line.
      const x = Math.max(-1, Math.min(((column + 0.5) / 64 - 0.5) / (width / 2), 1));
      return Math.abs(found - (1 - (Math.acos(x) - x * Math.sqrt(1 - x * x)) / Math.PI));
    });
    expect(Math.max(...errors)).toBeLessThan(0.035);
  });
});

test('traced reflections show what is behind the camera', async () => {
  await call('furnish', 'gloss');
  const picture = await call('draw', 160, 120, { reflections: {}, shadows: {} });
  const [red, green] = picture.light.slice(4 * (160 * 63 + 101));
  expect(red).toBeLessThan(0.1);
  expect(green).toBeGreaterThan(0.85);
  await expectGolden('tracing-gloss', picture, { allowedPixels: 20 });
});
