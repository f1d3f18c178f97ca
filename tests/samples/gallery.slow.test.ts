import { existsSync, readdirSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { serveGallery } from '../../scripts/gallery/server.js';
import { REPOSITORY } from '../support/projects.ts';

async function opened() {
  const gallery = await serveGallery({ port: 0 });
  onTestFinished(gallery.close);
  return (path, options) => fetch(new URL(path, gallery.url), options);
}

it('shows every sample, with a picture', async () => {
  const ask = await opened();
  const page = await (await ask('/')).text();
  const samples = readdirSync(join(REPOSITORY, 'samples')).filter((name) =>
    existsSync(join(REPOSITORY, 'samples', name, 'tickwright.json')),
  );
  expect(page.match(/(?<=href="\/play\/)[^"]+/g).toSorted()).toEqual(samples);
  const pictures = page.match(/(?<=<img src=")[^"]+/g);
  expect(pictures).toHaveLength(samples.length);
  for (const picture of pictures) expect((await ask(picture)).headers.get('content-type')).toMatch(/^image/);
});

it('starts a sample once, with hot reload, when it is picked', async () => {
  const ask = await opened();
  const [first, second] = await Promise.all([ask('/play/minimal'), ask('/play/minimal?seed=2')]);
  expect(second.url).toBe(`${first.url}?seed=2`);
  expect(await first.text()).toMatch(/@vite\/client[^]*<title>Moth/);
  expect(await (await fetch(new URL('view/index.ts', first.url))).text()).toContain('content.night');
});

it('serves nothing else, and only under this machine’s name', async () => {
  const ask = await opened();
  for (const path of ['/play/other', '/pictures/other.png', '/package.json'])
    expect((await ask(path)).status).toBe(404);
  const { url } = await ask('/');
  const response = await new Promise((resolve) => get(url, { headers: { host: 'other.test' } }, resolve));
  expect(response.statusCode).toBe(403);
});
