import { expect, test } from 'vitest';
import { EXPECTED } from '../../platform/storage/contract.ts';
import { useBrowser } from '../../support/browser.ts';

const PAGE = 'tests/runtime/saves/page.ts';
const browser = useBrowser();

const callIn =
  (frame) =>
  async (name, ...parameters) =>
    JSON.parse(await frame.evaluate((request) => callExport(...request), [`/${PAGE}`, name, parameters]))
      .result;

/** Another tab, with the same storage. */
async function openTab(page) {
  const [tab] = await Promise.all([
    page.waitForEvent('popup'),
    page.evaluate(() => void open('/', '_blank', 'noopener')),
  ]);
  await tab.waitForFunction(() => globalThis.callExport);
  return tab;
}

test('IndexedDB keeps order, and saves and settings outlast a reload', async () => {
  const { page, call } = await browser.open(PAGE);
  expect(await call('exerciseStorage')).toEqual(EXPECTED);
  const hash = await call('step', 12);
  await call('save', 'a');
  await call('setVolume', 0.5);
  await call('step', 1);
  expect(await call('saveAndAbort', 'a')).toEqual({ code: 'storage-failed', durability: 'strict' });
  await page.reload();
  expect([await call('load', 'a'), await call('volume'), await call('status')]).toEqual([
    hash,
    0.5,
    { persistent: true },
  ]);
});

test('two tabs share a slot, and one that is hidden or closed saves first', async () => {
  const { page, call } = await browser.open(PAGE);
  const tab = await openTab(page);
  const other = callIn(tab);
  await Promise.all([call('step', 1), other('step', 2)]);
  for (const saver of [call, other, other, call]) await saver('save', 'a');
  expect(await other('history', 'a')).toEqual([1, 2]);

  await other('autosave');
  await other('step', 1);
  await other('hide');
  expect(await other('history', 'auto')).toEqual([3]);
  await other('step', 1);
  await tab.close({ runBeforeUnload: true });
  await expect.poll(() => call('history', 'auto'), { timeout: 20_000 }).toEqual([4, 3]);
});

test('a sandboxed frame plays on, with a status to show', async () => {
  const { page } = await browser.open(PAGE);
  await page.setContent('<iframe sandbox="allow-scripts" src="/"></iframe>');
  const call = callIn(page.frames()[1]);
  const hash = await call('step', 5);
  await call('save', 'a');
  await call('step', 5);
  await call('setVolume', 0.5);
  expect([await call('load', 'a'), await call('volume')]).toEqual([hash, 0.5]);
  expect(await call('status')).toEqual({ persistent: false, problem: 'storage-blocked' });
});
