/** @module-tag long */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { readFileSync } from 'node:fs';
import { preview } from 'vite';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { cli, REPOSITORY } from '../support/projects.ts';
import { byKeyboard, byPad, byTouch, run } from './hands.ts';

const SAMPLE = join(REPOSITORY, 'samples/linesweeper');
const SITE = join(REPOSITORY, 'tests/output/linesweeper');
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:";
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const SMALL = { viewport: { width: 400, height: 300 } };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const browser = useBrowser();
let server;

beforeAll(async () => {
  expect(await cli(REPOSITORY, 'build', SAMPLE, '--out', SITE)).toMatchObject({ code: 0 });
  server = await preview({
    configFile: false,
    logLevel: 'error',
    build: { outDir: SITE },
    preview: { host: '127.0.0.1', port: 0, headers: { 'content-security-policy': POLICY } },
  });
});
afterAll(() => server?.close());

async function open(backend, options) {
  const page = await browser.visit('/', options);
  await page.addInitScript({ path: join(import.meta.dirname, 'hand-clock.js') });
  await page.goto(`${server.resolvedUrls.local[0]}?seed=1&backend=${backend}`);
  await page.evaluate(() => tickwright.ready);
  await until(page, 'button', 'Play');
  return page;
}

/** Runs frames until a screen reader would find it. */
async function until(page, role, name) {
  const target = page.getByRole(role, { name, exact: true });
  for (let frames = 0; frames < 40 && (await target.count()) === 0; frames++) await run(page, 1, 30);
  expect(await target.count(), `${role} ${name}`).toBeGreaterThan(0);
}

const stateOf = (page, name) =>
  page.evaluate((name) => {
    const { phase, pieces, points, x } = tickwright.world.get(tickwright.project.rules.findKind(name));
    return { phase, pieces, points, x };
  }, name);

async function expectAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations, passes } = await page.evaluate(() => axe.run());
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  expect(passes.map(({ id }) => id)).toContain('aria-command-name');
}

async function openControls(page, hands) {
  await expectAccessible(page);
  await hands.choose('button', 'Settings');
  await hands.choose('tab', 'Controls');
  await expectAccessible(page);
}

async function begin(page, hands) {
  await hands.choose('button', 'Back');
  await hands.choose('button', 'Play');
  while ((await stateOf(page, 'Round')).phase !== 'falling') await run(page, 1, 5);
  await expectAccessible(page);
}

async function dropUntilLost(page, drop) {
  for (let pieces = 0; pieces < 20 && (await stateOf(page, 'Round')).phase !== 'lost'; pieces++) await drop();
  await until(page, 'button', 'Play again');
  const { points } = await stateOf(page, 'Score');
  expect(points).toBeGreaterThan(100);
  expect(await page.getByRole('dialog').last().textContent()).toContain(
    `The light went out${points}Your best yet`,
  );
  await expectAccessible(page);
}

async function expectListed(page, hands, name) {
  await hands.choose('button', 'Main menu');
  await hands.choose('button', 'High scores');
  expect(await page.getByRole('listitem').textContent()).toContain(`1${name}0 lines`);
  await expectAccessible(page);
  await page.close();
}

it('is played by keyboard alone, and resumed after the tab has closed', async () => {
  const page = await open('webgpu', SMALL);
  const hands = byKeyboard(page);
  await openControls(page, hands);
  await hands.choose('button', 'Drop, Keyboard: Space');
  await hands.press('KeyF');
  await until(page, 'button', 'Drop, Keyboard: F');
  await begin(page, hands);
  for (const key of ['Space', 'ArrowLeft']) await hands.press(key);
  expect((await stateOf(page, 'Piece')).x).toBe(3);
  await hands.press('KeyF');
  expect((await stateOf(page, 'Well')).pieces).toBe(1);

  await hands.press('Escape');
  await until(page, 'button', 'Resume');
  await expectAccessible(page);
  const hash = await page.evaluate(() => tickwright.hash());
  await page.reload();
  await page.evaluate(() => tickwright.ready);
  await until(page, 'button', 'Continue');
  expect(await page.evaluate(() => tickwright.hash())).toBe(hash);
  await hands.choose('button', 'Continue');
  await run(page, 6, 15);

  await dropUntilLost(page, () => hands.press('KeyF'));
  await hands.choose('textbox', 'Name');
  await page.keyboard.type('Zoë');
  await hands.press('Enter');
  await expectListed(page, hands, 'Zoë');
});

it('is played by pad alone', async () => {
  const page = await open('webgl2', SMALL);
  const hands = await byPad(page);
  await openControls(page, hands);
  await hands.choose('button', 'Drop, Pad: D-pad up');
  await hands.press('north');
  await until(page, 'button', 'Drop, Pad: Y');
  await begin(page, hands);
  for (const button of ['up', 'right']) await hands.press(button);
  expect([(await stateOf(page, 'Piece')).x, (await stateOf(page, 'Well')).pieces]).toEqual([5, 0]);
  await hands.press('start');
  await hands.choose('button', 'Resume');
  await dropUntilLost(page, () => hands.press('north'));
  await expectListed(page, hands, 'Keeper');
});

it('is played by touch alone, on a phone', async () => {
  const page = await open('webgl2', PHONE);
  const hands = byTouch(page);
  await openControls(page, hands);
  // A finger has no key to give, so it must be able to leave that question. What it rebinds is its own buttons.
  await hands.choose('button', /^Move left, Keyboard/);
  await hands.choose('button', 'Cancel');
  await hands.choose('switch', 'Swap the thumbs’ buttons');
  await begin(page, hands);
  const xOf = async (name) => (await page.getByRole('button', { name }).boundingBox()).x;
  expect(await xOf('Drop')).toBeLessThan(await xOf('Move left'));
  await hands.press('Move left');
  expect((await stateOf(page, 'Piece')).x).toBe(3);
  await dropUntilLost(page, () => hands.press('Drop'));
  await hands.choose('textbox', 'Name');
  await page.keyboard.insertText('Kai');
  await expectListed(page, hands, 'Kai');
});
