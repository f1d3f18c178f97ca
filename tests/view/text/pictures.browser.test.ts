import { beforeAll, describe, expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';
import { cookedFont, cookedFonts, gridFont } from './kit.ts';

const browser = useBrowser();
const JAPANESE = '「こんにちは、世界。」今日はちょっと難しいゲームで遊びましょう！小さな漢字も読める鬱永';
let call;

beforeAll(async () => {
  ({ call } = await browser.open('tests/view/text/page.ts'));
  const fonts = await cookedFonts('interThin', 'arabic', 'hebrew', 'devanagari', 'emoji', 'cyrillic');
  fonts.wholeJapanese = await cookedFont('wholeJapanese', { characters: JAPANESE });
  fonts.pixel = await gridFont();
  for (const [name, { entry, shipped }] of Object.entries(fonts))
    await call('addFont', name, entry, shipped.toString('base64'));
}, 60_000);

describe.each(['webgpu', 'webgl2'])('%s', (backend) => {
  beforeAll(() => call('start', backend));

  test.each(['latin', 'scripts', 'order', 'space'])('draws the %s scene', async (name) => {
    const picture = await call('draw', name);
    expect(picture.codes).toEqual([]);
    await expectGolden(`text-${name}`, picture, { threshold: 0.03 });
  });

  test('a change of pixel ratio keeps text in its place, and as sharp', async () => {
    await expectGolden('text-dense', await call('drawAtRatio', 'order', 3), { threshold: 0.03 });
  });

  test('a lost device gets its text back', async () => {
    await expectGolden('text-order', await call('drawAfterLoss', 'order'), { threshold: 0.03 });
  });
});

test("a character that no font has is drawn by the system, in the text's colour", async () => {
  const { data, codes } = await call('drawWithSystem', 'Ж');
  const lit = (channel) => data.filter((value, i) => i % 4 === channel && value > 128).length;
  expect([codes, lit(0)]).toEqual([[], 0]);
  expect(lit(1)).toBeGreaterThan(60);
});
