import { beforeAll, describe, expect, test } from 'vitest';
import { clamp, Color } from '../../../src/index.ts';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';

const browser = useBrowser();
const [width, height] = [144, 96];
const v = (x = 0, y = 0, z = 0) => ({ x, y, z });
const shadows = { size: 256 };

/** The share of channels that differ by more than `steps` of 255. */
function unlike(a, b, steps) {
  return a.data.filter((value, at) => Math.abs(value - b.data[at]) > steps).length / a.data.length;
}

const stacked = (pictures) => ({
  width,
  height: height * pictures.length,
  data: Buffer.concat(pictures.map(({ data }) => data)),
});

let call;
beforeAll(async () => ({ call } = await browser.open('tests/view/lights/page.ts')));

async function draw(name, options) {
  const picture = await call('draw', name, { shadows, ...options });
  expect(picture.warnings).toEqual([]);
  return picture;
}

describe.each([
  ['webgpu', {}],
  ['webgl2', { without: ['clipControl'] }],
])('on %s', (backend, options) => {
  beforeAll(() => call('start', backend, [width, height], options));

  const window = (distance, range) => clamp(1 - (distance / range) ** 4, 0, 1);
  const cone = (cosine) => clamp((cosine - Math.cos(0.9)) / (Math.cos(0.4) - Math.cos(0.9)), 0, 1) ** 2;
  test.each([
    ['DirectionalLight', { intensity: 2 }, () => 2],
    ['PointLight', { intensity: 10 }, (distance) => 20 / distance ** 3],
    ['PointLight', { intensity: 10, range: 4 }, (distance) => (20 / distance ** 3) * window(distance, 4)],
    [
      'SpotLight',
      { intensity: 10, innerAngle: 0.4, outerAngle: 0.9 },
      (distance) => (20 / distance ** 3) * cone(2 / distance),
    ],
  ])("a %s with %o gives glTF's illuminance", async (kind, fields, luxAt) => {
    const picture = await draw('lone', { kind, fields, position: v(0, 2, 0) });
    const data = picture.data.map((_, at) => {
      const [x, y] = [((at >> 2) % width) + 0.5 - width / 2, Math.floor(at / 4 / width) + 0.5 - height / 2];
      const lux = luxAt(Math.hypot((x * 8) / height, (y * 8) / height, 2));
      return at % 4 === 3 ? 255 : Math.round(255 * Color.channelFromLinear(lux / Math.PI));
    });
    expect(unlike(picture, { data }, 1)).toBe(0);
  });

  test.each([
    ['a high sun', { kind: 'DirectionalLight', forward: v(1, -2, 0.3) }, 3],
    ['a sun that grazes it', { kind: 'DirectionalLight', forward: v(20, -1, 7) }, 50],
    ['a sun, when it is round', { kind: 'DirectionalLight', shape: 'sphere', forward: v(1, -1, 0.3) }, 3],
    ['a low point light', { kind: 'PointLight', position: v(1, 0.7, 0) }, 100],
    ['a slanting spot', { kind: 'SpotLight', position: v(-5, 2, 0), forward: v(3, -1, 1) }, 150],
  ])('a shape casts no shadow on itself under %s', async (_, scene, intensity) => {
    const under = (castShadows) => draw('lone', { ...scene, fields: { intensity, castShadows } });
    const [plain, shadowed] = [await under(false), await under(true)];
    expect(shadowed.shadowMapsDrawn).toBeGreaterThan(0);
    expect(plain.data.filter((value) => value > 80 && value < 250).length).toBeGreaterThan(3000);
    expect(unlike(plain, shadowed, 3)).toBe(0);
  });

  test("no light leaks between cascades, or between a point light's faces", async () => {
    const litShare = async (castShadows) => {
      const { data } = await draw('covered', { castShadows });
      return data.filter((value, at) => at % 4 === 0 && value > 1).length / width / height;
    };
    expect(await litShare(false)).toBeGreaterThan(0.5);
    expect(await litShare(true)).toBe(0);
  });

  test("the sun's shadows", async () => {
    const fine = { shadows: {} };
    const above = { from: v(30, 30, 20), at: v(0, 0, -6), lens: { projection: 'orthographic', height: 10 } };
    const pictures = [
      await draw('yard', fine),
      await draw('level', fine),
      await draw('level', { shadows: { size: 256, distance: 14 } }),
      await draw('level', { ...fine, ...above }),
    ];
    await expectGolden('lights-sun', stacked(pictures), { threshold: 0.03, allowedPixels: 20 });
  });

  test('shadows are the same when the scene is 5 cm across, or 1,000 km from the origin', async () => {
    const usual = await draw('yard', { shadows: {} });
    for (const change of [{ scale: 0.005 }, { home: v(1e6, 0, -1e6) }])
      expect(unlike(usual, await draw('yard', { shadows: {}, ...change }), 30)).toBeLessThan(0.002);
  });

  test('the shadows of a point light and a spot, with some maps kept and others drawn over', async () => {
    const fresh = await draw('room');
    await expectGolden('lights-lamps', fresh, { threshold: 0.03, allowedPixels: 10 });
    const updated = await draw('room', { steps: [{ x: 2.2 }, { z: 2.4 }, {}] });
    expect(Math.min(updated.shadowMapsKept, updated.shadowMapsDrawn)).toBeGreaterThan(0);
    expect(unlike(fresh, updated, 0)).toBe(0);
  });

  test('256 lamps', async () => {
    await expectGolden('lights-256', await draw('lamps'), { threshold: 0.03 });
  });
});
