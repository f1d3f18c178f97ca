import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { findChromium } from '../../../src/tools/testing/chromium.ts';

const folder = mkdtempSync(join(tmpdir(), 'tickwright-chromium-'));
const [onPath, chosen] = [process.platform === 'win32' ? 'chrome.exe' : 'chrome', 'mine'].map((name) =>
  join(folder, name),
);
for (const program of [onPath, chosen]) writeFileSync(program, '', { mode: 0o755 });
afterAll(() => rmSync(folder, { recursive: true }));

test('the setting wins over PATH', async () => {
  expect(await findChromium({ PATH: folder })).toBe(onPath);
  expect(await findChromium({ PATH: folder, TICKWRIGHT_CHROMIUM: chosen })).toBe(chosen);
});

test('a setting that names no program is an error, not a reason to use another browser', async () => {
  await expect(findChromium({ PATH: folder, TICKWRIGHT_CHROMIUM: folder })).rejects.toMatchObject({
    code: 'chromium-missing',
  });
});
