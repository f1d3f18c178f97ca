/** @module-tag long */
import { beforeAll, describe, expect, test } from 'vitest';
import { describeBackends, useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';

const browser = useBrowser();
const [WIDTH, HEIGHT] = [161, 121];
const FLAT = { projection: 'orthographic', height: 4 };
let call;

beforeAll(async () => {
  ({ call } = await browser.open('tests/view/lens/page.ts'));
}, 60_000);

const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
const lightAt = ({ data }, x, y) =>
  Array.from(data.slice(4 * (y * WIDTH + x), 4 * (y * WIDTH + x) + 3), linear);
const near = (values, within) =>
  values.map((value) => expect.toSatisfy((found) => Math.abs(found - value) < within));
const start = (backend, options) => call('start', backend, { size: [WIDTH, HEIGHT], ...options });

/** The floor's light with occlusion over that without, at each distance from the wall. */
async function opennessAt(distances, settings) {
  const [shaded, plain] = [
    await call('draw', 'foot', { occlusion: settings }, { lens: FLAT }),
    await call('draw', 'foot', {}, { lens: FLAT }),
  ];
  return distances.map((metres) => {
    const y = Math.floor(HEIGHT / 2 + (metres * Math.SQRT1_2 * HEIGHT) / FLAT.height);
    return lightAt(shaded, 80, y)[0] / lightAt(plain, 80, y)[0];
  });
}

/** The mirror is half grey, the card is red and the sky is blue. */
async function expectCardMirrored(lens) {
  const picture = await call('draw', 'card', { reflections: {} }, { lens });
  const plain = await call('draw', 'card', {}, { lens });
  const [, , reflectance] = lightAt(plain, 80, 75);
  expect(reflectance).toBeGreaterThan(0.45);
  expect(lightAt(picture, 80, 75)).toEqual(near([reflectance, 0, 0], 0.015));
  expect(lightAt(picture, 10, 75)).toEqual(lightAt(plain, 10, 75));
}

describeBackends((backend) => {
  beforeAll(() => start(backend), 120_000);

  test('shades creases and contacts', async () => {
    await expectGolden('occlusion', await call('draw', 'corner', { occlusion: { strength: 2 } }), {
      allowedPixels: 30,
    });
  });

  test('leaves half the sky at the foot of a wall, and all of it beyond the radius', async () => {
    // A wall at this share of the radius hides a segment of the disc that the sky projects to.
    const segment = (share) => (Math.acos(share) - share * Math.sqrt(1 - share * share)) / Math.PI;
    const [close, middling, beyond] = await opennessAt([0.2, 0.4, 1.3], { radius: 1, steps: 8 });
    // The radius fades out from 0.6 to 1.
    expect(close).toBeCloseTo(1 - segment(0.2 / 0.8), 1);
    expect(middling).toBeCloseTo(1 - segment(0.4 / 0.8), 1);
    expect(beyond).toBe(1);
  });

  test('reflects in a mirror, a brushed floor and a glossy one', async () => {
    await expectGolden('reflections', await call('draw', 'floors', { reflections: {} }), {
      allowedPixels: 60,
    });
  });

  test('puts what it finds in place of the sky, and keeps the sky where it finds nothing', async () => {
    await expectCardMirrored({});
    await expectCardMirrored(FLAT);
  });

  test.each([
    ['too rough', {}, { roughness: 0.7 }],
    ['too far from what it would reflect', { distance: 0.05 }, {}],
  ])('leaves a surface that is %s as it was', async (_, reflections, options) => {
    const plain = await call('draw', 'card', {}, options);
    expect(lightAt(await call('draw', 'card', { reflections }, options), 80, 75)).toEqual(
      lightAt(plain, 80, 75),
    );
  });

  test('blurs before and behind the focus', async () => {
    await expectGolden('depth-of-field', await call('draw', 'avenue', { focus: { focus: 5, blur: 0.08 } }), {
      allowedPixels: 30,
    });
  });

  test('focuses on the middle by itself, and leaves all that is in range as it was', async () => {
    const [plain, focused] = [
      await call('draw', 'card'),
      await call('draw', 'card', { focus: { range: 0.5, blur: 0.1 } }),
    ];
    const rowOf = ({ data }, y) => data.slice(4 * y * WIDTH, 4 * (y + 1) * WIDTH);
    const horizon = (picture) => Array.from({ length: 20 }, (_, y) => lightAt(picture, 5, 28 + y)[2]);
    expect(rowOf(focused, 59)).toEqual(rowOf(plain, 59));
    expect(horizon(focused)).not.toEqual(horizon(plain));
  });
});

describe('without float targets, clip control or MSAA', () => {
  beforeAll(() => start('webgl2', { without: ['floatTargets', 'clipControl'], msaa: false }), 60_000);

  test('still swaps the sky for a reflection', () => expectCardMirrored({}));

  test('draws all three at full size, and the same after another picture', async () => {
    const all = {
      occlusion: { resolution: 1 },
      reflections: { resolution: 1 },
      focus: { focus: 5, blur: 0.05 },
    };
    const first = await call('draw', 'floors', all);
    await expectGolden('lens-fallbacks', first);
    await call('draw', 'floors', all, { shift: 0.5 });
    expect(await call('draw', 'floors', all)).toEqual(first);
  });
});
