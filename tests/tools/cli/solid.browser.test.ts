/** @module-tag long */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serveProject } from '../../../dist/vite.js';
import { launchLeanChromium } from '../../support/chromium.ts';
import { readPng } from '../../support/golden.ts';
import { BIN, cli, plain, scratchFolder, scratchProject, writeFiles } from '../../support/projects.ts';
import { card, colorAt } from './card.ts';

const PATIENT = { timeout: 30_000, interval: 50 };
const FILE = 'my card ❤.gltf';
const [RED, GREEN, BLUE] = ['#ff0000ff', '#00ff00ff', '#0000ffff'];
const png = (colour) => plain(2, 2, colour).png().toBuffer();
const loose = async () => scratchFolder({ [FILE]: card('red%20%C3%A9.png'), 'red é.png': await png('#f00') });

let chromium;
beforeAll(async () => void (chromium = await launchLeanChromium()));
afterAll(() => chromium.close());

async function visit(url, viewport) {
  const page = await chromium.newPage({ viewport });
  const problems = [];
  page.on(
    'console',
    (message) =>
      /error|warning/.test(message.type()) &&
      !/GPU stall/.test(message.text()) &&
      problems.push(message.text()),
  );
  page.on('pageerror', (error) => problems.push(error.message));
  onTestFinished(() => page.close());
  await page.goto(url);
  return { page, problems };
}

test('shot takes a model through its own camera, at a moment of a clip, and writes only the picture', async () => {
  const root = await loose();
  const options = '--camera front --time 0.25 --tone-map none --background 0000 --size 32x32 --json';
  const { json, stderr } = await cli(root, 'shot', FILE, '--out', 'a.png', ...options.split(' '));
  expect([json, stderr]).toEqual([
    { out: 'a.png', width: 32, height: 32, backend: 'webgpu', kind: 'model' },
    '',
  ]);
  const picture = await readPng(join(root, 'a.png'));
  expect([colorAt(picture, 0.45), colorAt(picture, 0.55)]).toEqual(['#00000000', RED]);
  expect(readdirSync(root).sort()).toEqual(['a.png', FILE, 'red é.png']);
});

test('view follows edits and mistakes, keeps what was chosen, and shows statistics under its content policy', async () => {
  const root = await loose();
  const server = spawn(process.execPath, [BIN, 'view', join(root, FILE), '--tone-map', 'none', '--json']);
  onTestFinished(() => void server.kill());
  const { url } = JSON.parse(await once(server.stdout, 'data'));
  const { page, problems } = await visit(`${url}?backend=webgl2`, { width: 64, height: 64 });
  // The panel and the notice would cover so small a page.
  const screenshot = async () => {
    await page.evaluate("document.querySelector('main').style.zIndex = 1");
    return readPng(await page.screenshot());
  };
  const shows = (colour) => expect.poll(async () => colorAt(await screenshot()), PATIENT).toBe(colour);
  const notice = () => expect.poll(() => page.textContent('pre'), PATIENT);

  await shows(RED);
  writeFiles(root, { 'red é.png': await png('#0f0') });
  await shows(GREEN);
  await page.getByLabel('Variant').selectOption('<b>blue</b>');
  await shows(BLUE);
  writeFiles(root, { [FILE]: '{' });
  await notice().toMatch(FILE);
  writeFiles(root, { [FILE]: card('red%20%C3%A9.png') });
  await notice().toBe('');
  await shows(BLUE);
  await page.getByLabel('Statistics').dispatchEvent('click');
  await expect
    .poll(() => page.textContent('tickwright-stats'), PATIENT)
    .toMatch(/frame +\d.*triangles +[1-9].*textures +\d/s);
  expect(await page.$eval('tickwright-stats', (panel) => getComputedStyle(panel).position)).toBe('fixed');
  expect(problems).toEqual([]);
});

test('shot of a 3D game with no view file repeats exactly', async () => {
  const root = scratchProject({
    'rules/index.ts': `import { Mesh, Quat, rules, system, Transform3, write } from 'tickwright';
export default rules({ start: (tick) => void tick.spawn(Transform3, Mesh({ shape: 'box' })),
  systems: [system('spin', [write(Transform3)], (tick, at) => void Quat.fromEuler(tick.number / 5, 0, 0, at.rotation))] });`,
  });
  const shoot = async (out) => {
    const { code } = await cli(
      root,
      ...`shot --ticks 2 --size 32x32 --backend webgl2 --out ${out}`.split(' '),
    );
    return [code, readFileSync(join(root, out))];
  };
  const [first, second] = await Promise.all([shoot('a.png'), shoot('b.png')]);
  expect(second).toEqual([0, first[1]]);
  const picture = await readPng(first[1]);
  expect(colorAt(picture)).not.toBe(colorAt(picture, 0));
});

test('a mounted game takes edits to its view, models and images, a lost device, picks and a viewpoint', async () => {
  const view = (declaration) => `import { view, view3 } from 'tickwright/view';
export default ${declaration};`;
  const solid = (background) =>
    view(
      `view3({ toneMap: 'none', msaa: false, shadows: false, background: '${background}', start: (frame) => void (window.frame = frame) })`,
    );
  const root = scratchProject({
    'index.html':
      '<link rel="icon" href="data:,"><div style="width:32px;height:32px"></div><script type="module" src="/main.ts"></script>',
    'main.ts': `import project from '#project';
import { mount } from 'tickwright/browser';
window.game = mount(document.querySelector('div'), project, { backend: 'webgpu', manual: true });
game.viewpoint = { position: { z: 5 } };`,
    'rules/index.ts': `import { rules } from 'tickwright';
import { content } from '#content';
export default rules({ start: (tick) => void tick.spawn(content.card) });`,
    'view/index.ts': view("view({ background: '#00f' })"),
    'content/card.gltf': card('paint.png'),
    'content/paint.png': await png('#ff0'),
  });
  const server = await serveProject(root, { port: 0 });
  onTestFinished(() => server.close());
  const { page, problems } = await visit(server.url, { width: 64, height: 64 });
  const capture = 'game.capture().then(({ pixels }) => [...pixels])';
  const look = async () => {
    const picture = { width: 32, height: 32, data: Uint8Array.from(await page.evaluate(capture)) };
    return [colorAt(picture), colorAt(picture, 0.1)];
  };
  const shows = (...colours) => expect.poll(() => look().catch(String), PATIENT).toEqual(colours);

  await shows(BLUE, BLUE);
  expect(problems.splice(0)).toEqual([expect.stringMatching('view3')]);
  writeFiles(root, { 'view/index.ts': solid('#00f') });
  await shows('#ffff00ff', BLUE);
  writeFiles(root, { 'content/card.gltf': card('paint.png', [0, 1, 1, 1]) });
  await shows(GREEN, BLUE);
  writeFiles(root, { 'content/paint.png': await png('#00f'), 'view/index.ts': solid('#f00') });
  await shows(BLUE, RED);
  expect(await page.evaluate('Promise.all([16, 2].map((x) => frame.pick3({ x, y: 16 })))')).toMatchObject([
    { world: 'game', distance: expect.closeTo(5, 1), point: { z: expect.closeTo(0) } },
    undefined,
  ]);
  await page.keyboard.press('F2');
  await page.evaluate("game.canvas.getContext('webgpu').getConfiguration().device.destroy()");
  await page.evaluate('game.viewpoint = { position: { x: 2.4, z: 5 } }');
  await shows(RED, BLUE);
  await expect
    .poll(async () => (await look()) && page.textContent('tickwright-stats'), PATIENT)
    .toMatch(/gpu +\d/);
  await page.evaluate('game.dispose()');
  expect([await page.locator('canvas, tickwright-stats').count(), problems]).toEqual([0, []]);
});
