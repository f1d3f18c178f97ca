import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';

const browser = useBrowser();

test('in Chromium a click unlocks sound, a stream takes over from a loop, and disposal closes it', async () => {
  const { page, call } = await browser.open('tests/view/audio/page.ts');
  const status = () => expect.poll(() => call('status'), { timeout: 20_000 });
  await call('start');
  expect(await call('loopFrames')).toBe(88_200);
  await status().toMatchObject({ state: 'blocked' });
  await call('playMusic', 'bee', 0);
  await status().toMatchObject({ voices: 0, isLoud: false });
  await page.mouse.click(100, 100);
  await status().toMatchObject({ state: 'running', voices: 1, isLoud: true });
  await call('playMusic', 'night', 20);
  await status().toSatisfy(({ position, voices, isLoud }) => position > 20.4 && voices === 1 && isLoud);
  expect((await call('status')).decodedSeconds).toBeCloseTo(2, 1);
  await call('dispose');
  await status().toMatchObject({ context: 'closed' });
});
