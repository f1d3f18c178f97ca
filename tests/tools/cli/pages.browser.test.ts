import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchLeanChromium } from '../../support/chromium.ts';
import { readPng } from '../../support/golden.ts';
import { BIN, cli, plain, scratchProject, writeFiles } from '../../support/projects.ts';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:";
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const PATIENT = { timeout: 30_000 };
const block = (colour) => plain(16, 16, colour).png().toBuffer();

/** A block that starts at `x` and walks, with a line added to its system or to its view's update. */
const rules = (
  x,
  line = '',
) => `import { actions, axis, rules, Sprite, system, Transform2, write } from 'tickwright';
import { content } from '#content';
const Controls = actions({ walk: axis({}) });
export default rules({ actions: Controls,
  start: (tick) => void tick.spawn(Transform2({ x: ${x} }), Sprite({ image: content['bloc #é'] })),
  systems: [system('walk', [write(Transform2)], (tick, at) => { at.x += tick.input(Controls).walk;
    ${line} })] });`;
const view = (line = '') => `import { view } from 'tickwright/view';
export default view({ background: '#00f', update() {
  ${line} } });`;
const game = async (files) =>
  scratchProject({
    'tickwright.json': { version: 1, id: 'block', name: '<Block> & 100%' },
    'rules/index.ts': rules(0),
    'view/index.ts': view(),
    'content/bloc #é.png': await block('#f00'),
    'content/plain.wesl': 'import tickwright::Fragment; fn shade(at: Fragment) -> vec4f { return at.color; }',
    ...files,
  });

let chromium;
beforeAll(async () => void (chromium = await launchLeanChromium()));
afterAll(() => chromium.close());

async function newPage() {
  const page = await chromium.newPage({ viewport: { width: 64, height: 64 } });
  onTestFinished(() => page.close());
  return page;
}

function middleOf({ width, height, data }) {
  const at = ((height / 2) * width + width / 2) * 4;
  return `#${Buffer.from(data.subarray(at, at + 3)).toString('hex')}`;
}

const shownIn = async (page) => middleOf(await readPng(await page.screenshot()));

describe('dev', () => {
  async function serve(root) {
    const server = spawn(process.execPath, [BIN, 'dev', root, '--port', '0', '--json']);
    onTestFinished(() => void server.kill());
    const log = [];
    server.stderr.on('data', (chunk) => log.push(String(chunk)));
    const { url } = JSON.parse(await once(server.stdout, 'data'));
    return { url, errors: () => log.join('') };
  }

  test('follows edits to content and code, through mistakes in both', async () => {
    const root = await game();
    const { url, errors } = await serve(root);
    const page = await newPage();
    await page.goto(`${url}?backend=webgl2`);
    const expectShown = (colour) => expect.poll(() => shownIn(page), PATIENT).toBe(colour);
    await page.evaluate('window.loadedOnce = true');
    const expectOverlay = (text) =>
      page.locator('tickwright-overlay', { hasText: text }).waitFor({ state: 'attached' });
    await expectShown('#ff0000');

    writeFiles(root, { 'content/bloc #é.png': 'not an image' });
    await expectOverlay('image-invalid');
    writeFiles(root, { 'content/bloc #é.png': await block('#0f0') });
    await expectShown('#00ff00');

    writeFiles(root, { 'rules/index.ts': rules(0, 'const = 1;') });
    await expectOverlay('rules/index.ts:7');
    writeFiles(root, { 'rules/index.ts': rules(0, 'at.x = 100;') });
    await expectShown('#0000ff');
    expect(await page.evaluate('window.loadedOnce')).toBe(true);

    const served = await page.evaluate(
      "import('/.tickwright/project.ts').then((m) => m.default.fingerprint)",
    );
    expect(served).toBe((await cli(root, 'cook', '--json')).json.fingerprint);
    expect(errors()).toContain("content/bloc #é.png can't be read");
    expect(errors()).not.toMatch(/\n\s+at /);
  });

  test('listens on loopback, answers a missing file with 404, and says when its port is taken', async () => {
    const root = await game();
    const { url } = await serve(root);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/~[\w-]+\/$/);
    expect((await fetch(`${url}missing.png`)).status).toBe(404);
    const second = await cli(root, 'dev', '--port', new URL(url).port, '--json');
    expect(second).toMatchObject({ code: 1, json: { error: { code: 'port-unusable' } } });
  });
});

test('a build plays under a sub-path and a strict content policy', async () => {
  const root = await game();
  await cli(root, 'build');
  const server = createServer(({ url }, response) => {
    const file = join(root, 'dist', url.replace(/^\/games\/block\/([^?]*).*/, '$1') || 'index.html');
    if (!url.startsWith('/games/block/') || !existsSync(file)) return void response.writeHead(404).end();
    const headers = {
      'content-security-policy': POLICY,
      'content-type': TYPES[extname(file)] ?? 'image/png',
    };
    response.writeHead(200, headers).end(readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  const page = await newPage();
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(`http://127.0.0.1:${server.address().port}/games/block/?backend=webgl2`);
  await expect.poll(() => shownIn(page), PATIENT).toBe('#ff0000');
  expect(await page.title()).toBe('<Block> & 100%');
  expect(errors).toEqual([]);
});

describe('shot', () => {
  test('of a replay reaches the hash that Node did, and repeats exactly', async () => {
    const root = await game();
    const { hash } = (
      await cli(root, 'run', '--ticks', '70', '--random-input', '--record', 'a.json', '--json')
    ).json;
    for (const out of ['1.png', '2.png']) {
      const { json } = await cli(
        root,
        'shot',
        '--out',
        out,
        '--replay',
        'a.json',
        '--size',
        '201x50',
        '--json',
      );
      expect(json).toMatchObject({ ticks: 70, hash, width: 201, height: 50 });
    }
    expect(readFileSync(join(root, '1.png'))).toEqual(readFileSync(join(root, '2.png')));
    expect((await cli(root, 'shot', '--out', '3.png', '--replay', 'a.json', '--ticks', '71')).code).toBe(2);
  });

  test.each([
    ['rules/index.ts', rules(0, 'throw new Error("Fell over");'), 7],
    ['view/index.ts', view('throw new Error("Fell over");'), 3],
  ])('names the line of %s that threw, and writes no picture', async (file, text, line) => {
    const root = await game({ [file]: text });
    const { code, json, stderr } = await cli(
      root,
      'shot',
      '--out',
      'a.png',
      '--ticks',
      '1',
      '--size',
      '8x8',
      '--json',
    );
    expect([code, json.error.at]).toEqual([1, expect.stringContaining(`${file}:${line}:`)]);
    expect(stderr).toMatch(/^[^\n]*Fell over[^\n]*\n$/);
    expect(existsSync(join(root, 'a.png'))).toBe(false);
  });
});
