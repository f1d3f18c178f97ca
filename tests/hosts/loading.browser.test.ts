import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { cli, plain, scratchProject } from '../support/projects.ts';

const browser = useBrowser();
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

const RULES = `
import { rules, system, Sprite, Transform2 } from 'tickwright';
import { content } from '#content';
export default rules({
  start: (tick) => tick.load('cave', 5),
  systems: [system('enter', (tick) => {
    if (tick.number === 5) tick.spawn(Transform2, Sprite({ image: content.wall }));
    if (tick.number === 8) { tick.despawn(tick.one([Sprite])); tick.unload('cave'); }
  })],
});`;
const MAIN = `
import { mount } from 'tickwright/browser';
import { playbackOf } from 'tickwright';
import project from '#project';
const [errors, progress] = [[], []];
const start = (options) => mount(document.body, project, {
  seed: 0, backend: 'webgl2', onError: (error) => errors.push(error.message),
  onProgress: ({ loaded, total }) => progress.push([loaded, total]), ...options,
});
Object.assign(globalThis, { start, errors, progress, open: (replay) => playbackOf(project, replay) });`;

async function project() {
  return scratchProject({
    'rules/index.ts': RULES,
    'main.ts': MAIN,
    'index.html':
      '<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="./main.ts"></script>',
    'content/logo.png': await plain(4, 4).png().toBuffer(),
    'content/wall.png': await plain(64, 64, '#00ff00').png().toBuffer(),
    'content/wall.png.json': { bundle: 'cave' },
  });
}

test('a build under a sub-path holds a tick for a bundle that fails, until a retry brings it', async () => {
  const root = await project();
  expect(await cli(root, 'build', '--out', 'site')).toMatchObject({ code: 0 });
  let broken = true;
  const server = createServer((request, response) => {
    const path = request.url.split('?')[0].replace(/\/$/, '/index.html');
    if (!path.startsWith('/games/moth/')) return void response.writeHead(404).end();
    const bytes = readFileSync(join(root, 'site', path.slice('/games/moth/'.length)));
    if (broken && path.endsWith('.png') && bytes.readUInt32BE(16) === 64)
      response.setHeader('content-type', 'text/html').end('<!doctype html>');
    else response.setHeader('content-type', TYPES[extname(path)] ?? 'application/octet-stream').end(bytes);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const page = await browser.visit(`http://127.0.0.1:${server.address().port}/games/moth/?from=a/b.html#top`);
  onTestFinished(() => page.close());

  await page.evaluate(() => (globalThis.game = start()).ready);
  await page.waitForFunction(() => errors.length > 0);
  expect(await page.evaluate(() => [game.tick, game.loading.done, progress, errors])).toEqual([
    4,
    false,
    [[1, 1]],
    [expect.stringMatching(/image "wall".*web page/)],
  ]);
  broken = false;
  await page.evaluate(() => game.assets.retry());
  await page.waitForFunction(() => game.tick > 10);

  const stepped = await page.evaluate(async () => {
    game.dispose();
    const manual = start({ manual: true, record: true });
    const middle = async () => {
      const { width, height, pixels } = await manual.capture();
      return [...pixels.subarray(((height >> 1) * width + (width >> 1)) * 4).subarray(0, 3)];
    };
    await manual.ready;
    const stepping = manual.step(6);
    const heldAt = manual.tick;
    await stepping;
    const [inside, hash, arrived] = [manual.snapshot(), manual.hash(), await middle()];
    await manual.step(6);
    const left = await middle();
    const replaying = start({ manual: true, playback: open(manual.recording()) });
    await replaying.seek(6);
    manual.restore(inside);
    return { heldAt, hash, sought: replaying.hash(), colours: [arrived, left, await middle()] };
  });
  const { hash } = (await cli(root, 'run', '--ticks', '6', '--seed', '0', '--json')).json;
  const [green, black] = [
    [0, 255, 0],
    [0, 0, 0],
  ];
  expect(stepped).toEqual({ heldAt: 4, hash, sought: hash, colours: [green, black, green] });
});

test('a shot waits for a bundle', async () => {
  const root = await project();
  const ran = await cli(root, 'run', '--ticks', '6', '--json');
  const shot = await cli(root, 'shot', '--out', 'six.png', '--ticks', '6', '--json');
  expect(shot.json).toMatchObject({ hash: ran.json.hash });
});
