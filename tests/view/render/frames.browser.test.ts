import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { compileSpriteShader } from '../../../src/tools/shaders/index.ts';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';
import { CLEAR, cookFirst, GREEN, painted, pixelAt, pngOf, RED } from '../../tools/cook/images/kit.ts';

const browser = useBrowser();
const WHITE = [255, 255, 255, 255];
/** An F that is off centre, and a flag that touches two edges. */
const LOOSE = [
  painted(16, 12, (x, y) => {
    if (x === 3 && y >= 2 && y < 9) return WHITE;
    return y === 2 && x > 3 && x < 9 ? RED : y === 5 && x > 3 && x < 7 ? GREEN : CLEAR;
  }),
  painted(12, 14, (x, y) => (x - 4 > y ? [x * 20, 255 - y * 30, 60, 255] : CLEAR)),
];
const sent = ({ entry, page }) => ({ entry, pixels: [...page.data] });
let call;
let glow;

beforeAll(async () => {
  glow = await compileSpriteShader(fileURLToPath(new URL('../screens/glow.wesl', import.meta.url)));
  ({ call } = await browser.open('tests/view/render/page.ts'));
}, 60_000);

async function cookAtlas() {
  const [a, b] = await Promise.all(LOOSE.map(pngOf));
  return cookFirst({ 'all.atlas.json': { images: ['a.png', 'b.png'], padding: 0 }, 'a.png': a, 'b.png': b });
}

/** The atlas turned clockwise, as TexturePacker describes it. */
async function cookTurned() {
  const { page, entry } = await cookAtlas();
  const frames = entry.frames.map(({ x, y, width: w, height: h, trim }, i) => ({
    filename: `${i}`,
    frame: { x: page.height - y - h, y: x, w, h },
    rotated: true,
    spriteSourceSize: { x: trim.x, y: trim.y, w, h },
    sourceSize: { w: trim.width, h: trim.height },
  }));
  const turned = painted(page.height, page.width, (x, y) => pixelAt(page, y, page.height - 1 - x));
  return cookFirst({ 'all.json': { frames, meta: { image: 'page.png' } }, 'page.png': await pngOf(turned) });
}

describe.each(['webgpu', 'webgl2'])('%s', (backend) => {
  beforeAll(() => call('start', backend));

  test('draws loose frames', async () => {
    const images = await Promise.all(LOOSE.map(async (frame) => cookFirst({ 'a.png': await pngOf(frame) })));
    await expectGolden('draw-frames', await call('draw', images.map(sent), glow));
  });

  test.each([
    ['trimmed', cookAtlas],
    ['trimmed and rotated', cookTurned],
  ])('draws %s frames as it does the loose ones', async (_, cook) => {
    const cooked = await cook();
    expect(cooked.entry.frames.every(({ trim }) => trim)).toBe(true);
    await expectGolden('draw-frames', await call('draw', [sent(cooked)], glow));
  });
});
