import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';

const browser = useBrowser();
const IDLE = { fire: '', move: { x: 0, y: 0 }, zoom: 0, typed: '' };

async function twoGames(options = {}) {
  const { page, call } = await browser.open('tests/view/devices/two-games.ts', { hasTouch: true });
  onTestFinished(() => page.close());
  await call('mount', options);
  const expectFrame = async (first, second = IDLE) =>
    expect(await call('frame')).toMatchObject([first, second]);
  return { page, call, expectFrame, cdp: await page.context().newCDPSession(page) };
}

test('keys and pads go to the game with the focus, and a text field keeps its own typing', async () => {
  const { page, call, expectFrame } = await twoGames();
  await page.keyboard.press('Space');
  await expectFrame(IDLE);
  await page.locator('canvas').first().focus();
  for (const key of ['Space', 'Space', 'KeyD']) await page.keyboard.down(key);
  for (const key of ['KeyX', 'Control+KeyS']) await page.keyboard.press(key);
  await expectFrame({ fire: 'down pressed', typed: '  dx' });
  expect(await call('takePrevented')).toEqual(['Space', 'Space', 'KeyD']);

  await page.keyboard.press('Tab');
  await page.keyboard.press('KeyW');
  await expectFrame({ fire: 'released', move: { x: 0 } }, { move: { y: 1 } });
  await page.locator('input').click();
  await page.keyboard.type('was e');
  await expectFrame(IDLE);
  expect(await page.inputValue('input')).toBe('was e');

  await call('holdOnPad', []);
  await expectFrame(IDLE);
  await call('holdOnPad', ['south']);
  await expectFrame(IDLE, { fire: 'down pressed' });
}, 30_000);

test('the mouse is followed off the canvas, and takes from the page only what is bound', async () => {
  const { page, call, expectFrame } = await twoGames();
  await page.mouse.move(250, 30);
  await page.mouse.down();
  await page.mouse.move(150, 130);
  await page.mouse.down({ button: 'right' });
  await expectFrame(IDLE, {
    fire: 'down pressed',
    aim: { x: 5, y: -3 },
    buttons: ['mouseLeft', 'mouseRight'],
  });
  await page.mouse.up({ button: 'right' });
  await page.mouse.up();
  await expectFrame(IDLE, { fire: 'released', aim: { x: -5, y: -13 }, buttons: [] });
  await page.mouse.move(50, 50);
  await page.mouse.wheel(0, -200);
  await expect.poll(() => call('takePrevented')).toEqual(['wheel']);
  await expectFrame({ zoom: 2 });
}, 30_000);

test('fingers are no mouse, and a cancelled one is no click', async () => {
  const { page, cdp, expectFrame } = await twoGames();
  const touch = (type, ...touchPoints) => cdp.send('Input.dispatchTouchEvent', { type, touchPoints });
  await page.touchscreen.tap(30, 40);
  await expectFrame({ fire: 'down pressed released', aim: { x: 3, y: -4 }, buttons: [] });
  await expectFrame(IDLE);
  await touch('touchStart', { id: 1, x: 20, y: 50 }, { id: 2, x: 150, y: 50 });
  await touch('touchMove', { id: 1, x: 90, y: 50 }, { id: 2, x: 150, y: 50 });
  await expectFrame({ fire: 'down pressed', fingers: 2, move: { x: 1, y: 0 } });
  await touch('touchCancel');
  await expectFrame({ fire: 'down pressed', fingers: 0 });
  await expectFrame(IDLE);
}, 30_000);

test('a full-page game takes the focus, and a refused lock can be asked for again', async () => {
  const { page, call, expectFrame } = await twoGames({ fullPage: true });
  await page.keyboard.press('KeyA');
  await expectFrame({ move: { x: -1 } });
  await page.mouse.click(500, 300);
  await page.keyboard.press('KeyD');
  await expectFrame({ move: { x: 1 } });

  // The browser itself refuses a canvas that is out of the document.
  const canvas = await page.locator('canvas').first().elementHandle();
  await canvas.evaluate((element) => element.remove());
  await call('requestLock');
  await expect.poll(() => call('lock')).toBe('refused');
  await canvas.evaluate((element) => document.body.prepend(element));
  await page.mouse.click(50, 50);
  await call('requestLock');
  await expect.poll(() => call('lock')).toBe('locked');
  await call('dispose');
  await expect.poll(() => page.evaluate(() => document.pointerLockElement)).toBe(null);
}, 30_000);

test('disposal releases everything, removes every listener and restores the canvas', async () => {
  const { page, call, cdp, expectFrame } = await twoGames({ fullPage: true });
  async function listenersOn(expression) {
    const { result } = await cdp.send('Runtime.evaluate', { expression });
    return (await cdp.send('DOMDebugger.getEventListeners', { objectId: result.objectId })).listeners.length;
  }
  const counts = () => Promise.all(['document', 'document.querySelector("canvas")'].map(listenersOn));
  await page.keyboard.down('Space');
  await expectFrame({ fire: 'down pressed' });
  expect(await counts()).not.toContain(0);
  await call('dispose');
  expect(await counts()).toEqual([0, 0]);
  await expectFrame({ fire: 'released' });
  expect(await page.$eval('canvas', (canvas) => [canvas.tabIndex, canvas.style.touchAction])).toEqual([
    -1,
    '',
  ]);
}, 30_000);
