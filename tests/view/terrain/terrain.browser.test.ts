import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';
import { cookTerrain, pngOf, rawOf } from '../../tools/cook/terrain/maps.ts';

const [WIDTH, HEIGHT] = [160, 100];
const EYE = { x: 15, y: 45, z: 85 };
const browser = useBrowser();

/** A rippled peak on a plain, 128 m across and 40 m high. */
const peak = (x, z) =>
  0.8 * Math.exp(-((x - 55) ** 2 + (z - 60) ** 2) / 500) * (1 + 0.12 * Math.sin(x / 3) * Math.sin(z / 4));

async function cookPeak() {
  const stripes = (even, odd) => pngOf(Uint8Array.of(...even, ...even, ...odd, ...odd), 4, 3);
  const files = {
    'art/grass.png': await stripes([70, 130, 50], [110, 160, 60]),
    'art/ridges.png': await stripes([40, 128, 220], [215, 128, 220]),
    'art/road.png': await pngOf(
      Uint8Array.from({ length: 16 }, (_, row) => (row === 13 ? 255 : 0)),
      1,
    ),
  };
  const layers = [
    { map: '../art/grass.png', size: 16 },
    { color: '#877', slopes: { min: 0.5 } },
    { color: '#fff', roughness: 0.4, heights: { min: 23 } },
    { color: '#c95', mask: '../art/road.png', normalMap: '../art/ridges.png', size: 8 },
  ];
  const { entry, read } = await cookTerrain(rawOf(129, 129, peak), { height: 40, layers }, { files });
  return Buffer.from(read(entry.file)).toString('base64');
}

const gapOf = (a, b) =>
  a.data.reduce((sum, value, i) => sum + Math.abs(value - b.data[i]), 0) / a.data.length;

test('a terrain is layered, shadowed, thinned and picked alike on both back ends', async () => {
  const [{ call }, file] = await Promise.all([browser.open('tests/view/terrain/page.ts'), cookPeak()]);
  for (const backend of ['webgpu', 'webgl2']) {
    await call('start', backend, WIDTH, HEIGHT, file);
    const picture = await call('draw', { eye: EYE });
    expect(picture.codes).toEqual([]);
    await expectGolden('terrain', picture, { allowedPixels: 40, threshold: 0.05 });

    const { entity, point } = await call('pick', WIDTH / 2, 30);
    expect(entity).toBe(picture.entity);
    expect(Math.abs(point.y - 40 * peak(point.x + 64, point.z + 64))).toBeLessThan(1);

    const whole = await call('draw', { eye: EYE, levelError: 0 });
    expect(picture.triangles).toBeLessThan(whole.triangles);
    expect(gapOf(picture, whole)).toBeLessThan(1);
    expect(gapOf(picture, await call('draw', { eye: EYE, yaw: 2 }))).toBeLessThan(1.5);
  }
});
