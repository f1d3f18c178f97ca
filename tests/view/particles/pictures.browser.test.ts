import { beforeAll, describe, expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';
import { cookEffects } from './effects.ts';

const browser = useBrowser();
const range = (min, max) => ({ min, max });
const one = { bursts: [{ count: 1 }], life: 2 };
const fire = (unit) => ({
  rate: 90,
  shape: { kind: 'circle', radius: 4 * unit },
  offset: { y: -16 * unit },
  direction: { y: 1 },
  spread: 0.2,
  speed: range(50 * unit, 80 * unit),
  life: range(0.4, 0.6),
  size: 18 * unit,
  sizeOverLife: [0.7, 1, 0.3],
  colorOverLife: ['#fc6', '#e30', '#60000000'],
  blend: 'add',
});
const sparks = (unit) => ({
  bursts: [{ count: 30 }],
  speed: range(40 * unit, 80 * unit),
  drag: 2,
  size: 2.5 * unit,
  stretch: 0.3,
  softness: 0.5,
  color: range('#fff', '#fa0'),
});
const letter = (frame, unit, more) => ({
  ...one,
  image: 'sheet',
  frames: frame,
  size: 16 * unit,
  offset: { x: (frame * 20 - 20) * unit },
  ...more,
});
const letters = (unit) => [0, 1, 2].map((frame) => letter(frame, unit));

const FLAT = {
  fire: [fire(1)],
  sparks: [sparks(1)],
  fountain: [
    {
      rate: 120,
      warm: true,
      offset: { y: -20 },
      direction: { y: 1 },
      spread: 0.25,
      speed: 150,
      gravity: { y: -260 },
      life: 1.2,
      size: 3,
      softness: 0,
      color: '#6cf',
      alphaOverLife: [1, 1, 0],
    },
  ],
  confetti: [
    {
      bursts: [{ count: 40 }],
      shape: { kind: 'box', size: { x: 48, y: 48 } },
      dot: 'square',
      softness: 0,
      size: range(3, 7),
      angle: range(0, 6),
      spin: range(-3, 3),
      color: range('#f0f', '#0f8'),
    },
  ],
  letters: letters(1),
  animated: [
    letter(0, 1, { frames: null, life: 1 }),
    letter(1, 1, { frames: null, animate: 'loop', frameRate: 7, spin: Math.PI }),
    letter(2, 1, { frames: 0, align: true, direction: { y: -1 }, speed: 10 }),
  ],
  ring: [
    {
      bursts: [{ count: 200 }],
      shape: { kind: 'circle', radius: 10, inner: 10 },
      outward: true,
      speed: 30,
      size: 5,
      color: '#8f8',
      blend: 'add',
    },
  ],
  blends: ['normal', 'add', 'multiply', 'screen'].map((blend, i) => ({
    ...one,
    blend,
    size: 14,
    softness: 0,
    color: '#f06020',
    offset: { x: i * 15 - 22, y: 12 },
  })),
};
const SOLID = { fire: [{ ...fire(0.07), glow: 2 }], sparks: [sparks(0.05)], letters: letters(0.04) };
let call;

beforeAll(async () => {
  ({ call } = await browser.open('tests/view/particles/page.ts'));
}, 60_000);

describe.each(['webgpu', 'webgl2'])('%s', (backend) => {
  beforeAll(() => call('start', backend));

  test.each([
    ['flat', FLAT],
    ['solid', SOLID],
  ])('draws %s particles', async (scene, effects) => {
    const picture = await call('draw', scene, await cookEffects(effects), 30);
    await expectGolden(`particles-${scene}`, picture, { allowedPixels: 30 });
  });

  test.each([0, 0.05, 3])('moves a particle as small steps would, at a drag of %s', async (drag) => {
    const layer = {
      ...one,
      direction: { x: 3, y: 4 },
      speed: 100,
      gravity: { x: 20, y: -200 },
      drag,
      size: 8,
    };
    const { data } = await call('draw', 'alone', await cookEffects({ one: [layer] }), 60);
    let [x, y, vx, vy] = [0, 0, 60, 80];
    for (let i = 0; i < 1e4; i++)
      [x, y, vx, vy] = [
        x + vx / 1e4,
        y + vy / 1e4,
        vx + (20 - drag * vx) / 1e4,
        vy - (200 + drag * vy) / 1e4,
      ];
    const lit = Array.from({ length: 256 * 128 }, (_, i) => i).filter((i) => data[i * 4] > 60);
    const centre = (read) => lit.reduce((sum, i) => sum + read(i), 0) / lit.length;
    expect(centre((i) => (i % 256) - 127.5)).toBeCloseTo(x, 0);
    expect(centre((i) => 63.5 - (i >> 8))).toBeCloseTo(y, 0);
  });
});
