import { beforeAll, describe, expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';
import { cookEffects } from './effects.ts';
import { STRIPS, YARD } from './scenes.ts';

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

const litIn = ({ data }) => Array.from({ length: 256 * 128 }, (_, i) => i).filter((i) => data[i * 4] > 60);

/** Of the pixels that are brighter than the background, in the world's units. */
function centreOf(picture) {
  const lit = litIn(picture);
  const mean = (read) => lit.reduce((sum, i) => sum + read(i), 0) / lit.length;
  return { x: mean((i) => (i % 256) - 127.5), y: mean((i) => 63.5 - (i >> 8)) };
}

const drawAlone = async (layer, ticks) => call('draw', 'alone', await cookEffects({ one: [layer] }), ticks);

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
    const centre = centreOf(await drawAlone(layer, 60));
    let [x, y, vx, vy] = [0, 0, 60, 80];
    for (let i = 0; i < 1e4; i++)
      [x, y, vx, vy] = [
        x + vx / 1e4,
        y + vy / 1e4,
        vx + (20 - drag * vx) / 1e4,
        vy - (200 + drag * vy) / 1e4,
      ];
    expect(centre.x).toBeCloseTo(x, 0);
    expect(centre.y).toBeCloseTo(y, 0);
  });

  test('draws forces, trails and ribbons, and exactly so at any frame rate and after a rewind', async () => {
    const effects = await cookEffects(STRIPS);
    const picture = await call('draw', 'strips', effects, 90);
    await expectGolden('particles-strips', picture, { allowedPixels: 60 });
    const again = await call('draw', 'strips', effects, 90, { perFrame: 23, rewound: 20 });
    expect(Buffer.compare(again.data, picture.data)).toBe(0);
  });

  // A view with effects has another form of the shader. Each form takes long to compile, so each back end draws one.
  test('draws particles that are lit, shadowed and soft', async () => {
    const picture = await call('draw', 'yard', await cookEffects(YARD), 90, {
      hasEffect: backend === 'webgpu',
    });
    await expectGolden('particles-lit', picture, { allowedPixels: 30 });
  });

  test('a particle bounces by its share, slides until friction stops it, and ends at a collider that kills', async () => {
    const thrown = { ...one, size: 8, direction: { x: 1, y: -1 }, speed: 60 * Math.SQRT2 };
    const floor = { shape: { kind: 'plane' }, at: { y: -30 }, bounce: 0.5, friction: 0 };
    const bounced = centreOf(await drawAlone({ ...thrown, colliders: [floor] }, 60));
    expect(Math.hypot(bounced.x - 60, bounced.y + 15)).toBeLessThan(0.7);
    const rough = { ...floor, at: {}, bounce: 0, friction: 0.5 };
    const slid = {
      ...one,
      size: 8,
      direction: { x: 1 },
      speed: 100,
      gravity: { y: -200 },
      colliders: [rough],
    };
    const rest = centreOf(await drawAlone(slid, 100));
    expect(Math.hypot(rest.x - 50, rest.y)).toBeLessThan(1.2);
    expect(litIn(await drawAlone({ ...thrown, colliders: [{ ...floor, kills: true }] }, 60))).toEqual([]);
  });

  test('an attractor holds a particle in a circular orbit', async () => {
    const orbiting = { ...one, size: 8, offset: { x: 40 }, direction: { y: 1 }, speed: 20 * Math.PI };
    const { x, y } = centreOf(
      await drawAlone({ ...orbiting, attractors: [{ strength: 10 * Math.PI ** 2 }] }, 60),
    );
    expect(Math.hypot(x, y - 40)).toBeLessThan(1.5);
  });
});
