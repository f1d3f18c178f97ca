import { beforeAll, describe, expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';
import { cookYard } from './cooked.ts';
import { EFFECT_NAMES } from './yard.ts';

const browser = useBrowser();
let call;
let files;

const greatestGap = (one, other) =>
  one.data.reduce((most, byte, i) => Math.max(most, Math.abs(byte - other.data[i])), 0);

async function drawYard(options) {
  const { baked, smoke } = await (files ??= cookYard());
  return call('drawYard', { baked: [...baked], smoke, ...options });
}

beforeAll(async () => {
  ({ call } = await browser.open('tests/view/effects/page.ts'));
}, 60_000);

describe.each(['webgpu', 'webgl2'])('%s', (backend) => {
  beforeAll(() => call('start', backend, 160, 120));

  test('draws the same picture with the gated shader and a split pass', async () => {
    expect(greatestGap(await call('draw', []), await call('draw', ['split']))).toBeLessThanOrEqual(1);
  });

  test('finds normals in the prepass', async () => {
    await expectGolden('effects-normals', await call('draw', ['normals'], { toneMap: 'none' }));
  });

  test('shades by what effects draw on the screen, under a vignette and at a lower resolution', async () => {
    const picture = await call('draw', ['shut', 'vignette'], { resolutionScale: 0.75 });
    await expectGolden('effects-screen', picture, { allowedPixels: 30 });
  });
});

// Compiling every gate in software is slow, so each back end draws the yard one way.
describe.each([
  ['webgpu', 'effects-together', []],
  [
    'webgl2',
    'effects-together-bare',
    ['clipControl', 'floatTargets', 'anisotropy', 'multiDraw', 'timestamps'],
  ],
])('every effect at once on %s, as %s', { tags: ['long'] }, (backend, golden, without) => {
  let picture;

  test('draws the yard', async () => {
    await call('start', backend, 160, 120, without);
    picture = await drawYard();
    expect(picture.codes).toEqual([]);
    await expectGolden(golden, picture, { threshold: 0.03, allowedPixels: 60 });
  });

  test('shows each of them', async () => {
    const lacking = await call('switchOff', EFFECT_NAMES);
    expect(EFFECT_NAMES.filter((_, nth) => greatestGap(picture, lacking[nth]) < 8)).toEqual([]);
  });

  test('draws the same after a lost device', async () => {
    expect(greatestGap(picture, await call('loseDevice'))).toBe(0);
  });
});
