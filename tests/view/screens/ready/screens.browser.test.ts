import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../../../support/browser.ts';
import { expectGolden } from '../../../support/golden.ts';

const browser = useBrowser();
const AXE = fileURLToPath(new URL('../../../../node_modules/axe-core/axe.min.js', import.meta.url));
const patiently = (ask) => expect.poll(ask, { timeout: 20_000 });

async function open(width, height, options, backend = 'webgl2') {
  const { page, call } = await browser.open('tests/view/screens/ready/page.ts', {
    viewport: { width, height },
    ...options,
  });
  onTestFinished(() => page.close());
  await call('start', { backend });
  const step = () => page.evaluate(() => held.game.step());
  return { page, call, step };
}

/** Lays pictures of one size side by side, in rows. */
async function sheetOf(pictures, columns) {
  const [{ width, height }] = pictures;
  const size = { width: width * columns, height: height * Math.ceil(pictures.length / columns) };
  const cells = pictures.map(({ data }, i) => ({
    input: Buffer.from(data),
    raw: { width, height, channels: 4 },
    left: (i % columns) * width,
    top: Math.floor(i / columns) * height,
  }));
  const create = { ...size, channels: 4, background: '#000' };
  return { ...size, data: await sharp({ create }).composite(cells).raw().toBuffer() };
}

test.each([
  ['desktop', 'webgl2', [720, 560], 2, 'pause loading sound controls display conflict'],
  ['phone', 'webgpu', [360, 640], 3, 'touch pause controls display light mirrored'],
])('the ready-made screens look right on a %s, with %s', async (shape, backend, size, columns, scenes) => {
  const { call } = await open(...size, {}, backend);
  const pictures = [];
  for (const scene of scenes.split(' ')) pictures.push(await call('picture', scene));
  await expectGolden(`screens-${shape}`, await sheetOf(pictures, columns), {
    threshold: 0.05,
    allowedPixels: 20,
  });
});

describe('in a page', () => {
  test('screen readers get the roles, values, focus and announcements, and can act', async () => {
    const { page, call, step } = await open(480, 400);
    await page.addScriptTag({ path: AXE });
    const seriousFaults = () =>
      page.evaluate(async () =>
        (await axe.run()).violations
          .filter(({ impact }) => /serious|critical/.test(impact))
          .map(({ id, nodes }) => [id, nodes[0].html]),
      );
    const named = (role, name) => page.getByRole(role, { name, exact: true });
    const settle = async (locator) => (await step(), locator.waitFor());
    await page.keyboard.press('Escape');
    await settle(named('dialog', 'Paused'));
    const focusedOnCanvas = () =>
      page.evaluate(() => document.activeElement.ariaActiveDescendantElement?.textContent);
    await page.keyboard.press('ArrowDown');
    await step();
    expect(await focusedOnCanvas()).toBe('Restart');

    await named('button', 'Settings').dispatchEvent('click');
    await settle(named('slider', 'Music'));
    await named('slider', 'Music').focus();
    await page.keyboard.press('ArrowDown');
    await step();
    expect(await named('slider', 'Music').getAttribute('aria-valuetext')).toBe('95%');
    expect([await named('button', 'Resume').count(), await seriousFaults()]).toEqual([0, []]);
    await page.keyboard.press('Tab');
    await step();
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Effects');

    await named('tab', 'Controls').dispatchEvent('click');
    await settle(named('button', 'Reset controls'));
    await named('button', 'Reset controls').dispatchEvent('click');
    await settle(page.getByRole('log').getByText('The controls have been reset.'));
    await named('tab', 'Display').dispatchEvent('click');
    await settle(named('switch', 'Fullscreen'));
    expect(await seriousFaults()).toEqual([]);
    await call('showForm');
    await settle(page.getByText('<b>Plain</b> text'));
    expect(await seriousFaults()).toEqual([]);
    await page.evaluate(() => held.game.dispose());
    expect(await page.locator('main > *').count()).toBe(0);
  });

  test('an input method, a dead key and a paste compose in a real field', async () => {
    const { page, call, step } = await open(480, 400, { permissions: ['clipboard-read', 'clipboard-write'] });
    const session = await page.context().newCDPSession(page);
    const compose = (text) =>
      session.send('Input.imeSetComposition', {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
      });
    const state = () => page.evaluate(() => [held.name, held.user.find('textbox').value]);
    await call('showForm');
    await step();
    await page.keyboard.press('Tab');
    expect(await page.locator('input:focus').getAttribute('aria-label')).toBe('Name');
    await page.keyboard.type('w ');
    await compose('´');
    expect(await state()).toEqual(['w ', 'w ´']);
    await page.keyboard.insertText('é');
    await compose('u');
    await page.locator('input').dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    await page.keyboard.insertText('ü');
    expect(await page.evaluate(() => held.system.copy('!?'))).toBe(true);
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('ControlOrMeta+v');
    expect(await state()).toEqual(['w é!?ü', 'w é!?ü']);

    const { x, y, width, height } = await page.evaluate(() => held.user.find('textbox').bounds);
    await page.mouse.click(x + width - 30, y + height / 2);
    await page.locator('input:focus').waitFor();
    await page.keyboard.type('.');
    await page.keyboard.press('Enter');
    await step();
    expect(
      await page.evaluate(() => [held.submitted, held.screens.names, document.activeElement.tagName]),
    ).toEqual([['w é!?ü.'], ['play', 'form'], 'CANVAS']);
  });

  test("the system's settings, fullscreen, files and a lost focus reach the game", async () => {
    const { page, step } = await open(320, 240, {
      colorScheme: 'dark',
      reducedMotion: 'reduce',
      locale: 'de-AT',
    });
    const read = () =>
      page.evaluate(() => [held.system.dark, held.system.reducedMotion, held.system.safeArea.top]);
    expect([await read(), await page.locator('main').getAttribute('lang')]).toEqual([[true, true, 0], 'de']);
    await page.emulateMedia({ colorScheme: 'light', reducedMotion: 'no-preference' });
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setSafeAreaInsetsOverride', { insets: { top: 30 } });
    await patiently(read).toEqual([false, false, 30]);
    for (const on of [true, false])
      expect(
        await page.evaluate(
          async (wanted) => [await held.system.setFullscreen(wanted), held.system.fullscreen],
          on,
        ),
      ).toEqual([true, on]);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.evaluate(() => held.system.saveFile('a b.save', 'héllo')),
    ]);
    expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual([
      'a b.save',
      'héllo',
    ]);
    page.on('filechooser', (chooser) =>
      chooser.setFiles({ name: 'in.save', mimeType: 'text/plain', buffer: Buffer.from([1, 2]) }),
    );
    const choose = (options) =>
      page.evaluate(
        (given) =>
          held.system.openFile(given).then(
            ({ name, bytes }) => [name, ...bytes],
            ({ code }) => code,
          ),
        options,
      );
    expect([await choose({}), await choose({ maxBytes: 1 })]).toEqual([['in.save', 1, 2], 'file-too-large']);

    await page.evaluate(() => held.screens.names.length > 1 && held.screens.pop());
    await step();
    await page.evaluate(() => document.body.appendChild(document.createElement('input')).focus());
    await patiently(() => page.evaluate(() => held.screens.names)).toEqual(['play', 'pause']);
  });
});
