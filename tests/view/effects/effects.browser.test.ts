import { beforeAll, describe, expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';

const browser = useBrowser();
let call;

const greatestGap = (one, other) =>
  one.data.reduce((most, byte, i) => Math.max(most, Math.abs(byte - other.data[i])), 0);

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
