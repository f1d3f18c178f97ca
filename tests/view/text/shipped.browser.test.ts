import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { launchLeanChromium } from '../../support/chromium.ts';
import { cli, scratchProject } from '../../support/projects.ts';
import { bytesOf } from './kit.ts';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const RULES = `import { rules, Text, Transform2 } from 'tickwright';
export default rules({ start: (tick) => void tick.spawn(Transform2, Text({ text: 'Hi', size: 24 })) });`;
const VIEW = `import { Text, Transform2 } from 'tickwright';
import { view } from 'tickwright/view';
export default view({ start(frame) {
  Object.assign(globalThis, { say: (text: string) => void frame.spawn(Transform2, Text({ text, color: '#f00' })) });
} });`;

test('a built game fetches the shaper only when its text needs it, and a picture waits for it', async () => {
  const root = scratchProject({
    'rules/index.ts': RULES,
    'view/index.ts': VIEW,
    'content/arabic.woff2': bytesOf('arabic'),
    'content/arabic.woff2.json': { preload: false },
  });
  expect(await cli(root, 'build')).toMatchObject({ code: 0, stderr: '' });
  const headers = { 'content-security-policy': POLICY };
  const server = await preview({
    root,
    configFile: false,
    logLevel: 'error',
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  const chromium = await launchLeanChromium();
  onTestFinished(() => Promise.all([chromium.close(), server.close()]));
  const page = await chromium.newPage({ viewport: { width: 64, height: 64 } });
  const [fetched, problems] = [[], []];
  page.on('request', (request) => fetched.push(new URL(request.url()).pathname));
  page.on('pageerror', (error) => problems.push(error.message));
  await page.goto(`${server.resolvedUrls.local[0]}?backend=webgl2`);
  await page.waitForFunction(() => globalThis.say);
  const inkAfter = (text) =>
    page.evaluate(async (words) => {
      await tickwright.ready;
      tickwright.pause();
      globalThis.say(words);
      const { pixels } = await tickwright.capture();
      const count = (green) =>
        pixels.filter((red, i) => i % 4 === 0 && red > 160 && pixels[i + 1] > 100 === green).length;
      return { white: count(true), red: count(false) };
    }, text);
  const heavy = () =>
    fetched.filter(
      (path) =>
        /\.(?:wasm|font)$/.test(path) ||
        (path.endsWith('.js') &&
          /getEmbeddingLevels\b.*getReorder|hb_shape/s.test(readFileSync(join(root, 'dist', path), 'utf8'))),
    );

  expect((await inkAfter('')).white).toBeGreaterThan(50);
  expect(heavy()).toEqual([]);
  expect((await inkAfter('السلام عليكم')).red).toBeGreaterThan(20);
  expect(heavy()).toHaveLength(4);
  expect(problems).toEqual([]);
  const regular = fetched.find((path) => path.includes('inter-regular'));
  expect(readFileSync(join(root, 'dist', regular), 'utf8')).toContain('Open Font License');
});

test('a game with no text ships none of it', async () => {
  const root = scratchProject({
    'view/index.ts': "import { view } from 'tickwright/view'; export default view({});",
  });
  expect((await cli(root, 'build')).code).toBe(0);
  expect(readdirSync(join(root, 'dist/assets')).join()).not.toMatch(/wasm|inter-|shaper|unicode/);
});
