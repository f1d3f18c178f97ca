import { readdirSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { angle, color } from '../../../src/tools/cli/arguments.ts';
import { serveSite } from '../../../src/tools/cli/site-server.ts';
import { cookExhibit } from '../../../src/tools/cli/viewer/cook-exhibit.ts';
import { WatchedExhibit } from '../../../src/tools/cli/viewer/watched-exhibit.ts';
import { plain, scratchFolder, writeFiles } from '../../support/projects.ts';
import { contentOf, SHEET, tileLayer, tmx } from '../cook/maps/fixtures.ts';
import { card } from './card.ts';

const FILE = 'my #card ❤?.gltf';
const png = (colour) => plain(2, 2, colour).png().toBuffer();
const folder = async () =>
  scratchFolder({
    [FILE]: card('art/red%20%C3%A9.png'),
    'art/red é.png': await png('#f00'),
    'waves.json': [1],
  });

test('an exhibit has a model with the files beside it, and takes its parts by name or number', async () => {
  const root = await folder();
  const { exhibit, files } = await cookExhibit(join(root, FILE), {
    time: 0.5,
    variant: '0',
    camera: 'front',
  });
  expect(exhibit.choices).toMatchObject({
    clip: 'leave',
    variant: '<b>blue</b>',
    camera: exhibit.cameras[0].id,
  });
  const entries = Object.values(exhibit.manifest.assets);
  expect(entries.map(({ kind, file }) => [kind, files.has(`files/${file}`)])).toEqual([
    ['model', true],
    ['image', true],
  ]);
  expect(readdirSync(root).sort()).toEqual(['art', FILE, 'waves.json']);
});

test.each([
  [FILE, { clip: 'leaves' }, 'usage', /Did you mean "leave"/],
  [FILE, { camera: '1' }, 'usage', /no camera "1"/],
  [FILE, { environment: 'art/red é.png' }, 'usage', /no environment/],
  ['art/red é.png', { toneMap: 'agx' }, 'usage', /--tone-map doesn't apply/],
  ['waves.json', {}, 'asset-not-viewable', /Name a model/],
  ['gone.glb', {}, 'file-missing', /gone\.glb/],
])('%s with %o is refused', async (file, { environment, ...options }, code, message) => {
  const root = await folder();
  await expect(
    cookExhibit(join(root, file), { ...options, environment: environment && join(root, environment) }),
  ).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test('a map comes with the images that it draws, even one of its own name, and takes a level by number', async () => {
  const root = contentOf({ 'cave.tmx': tmx(tileLayer('1,0,0,0')) });
  const loose = writeFiles(join(root, 'loose'), {
    'sheet.tmx': tmx(tileLayer('1,0,0,0')),
    'sheet.png': SHEET,
  });
  const { exhibit } = await cookExhibit(join(loose, 'sheet.tmx'), { level: '0' });
  expect(exhibit).toMatchObject({
    levels: ['sheet'],
    choices: { level: 'sheet' },
    manifest: { assets: { '/map': { kind: 'map' }, sheet: { kind: 'image' } } },
  });
  await expect(cookExhibit(join(root, 'content/cave.tmx'), { level: 'cav' })).rejects.toThrow('"cave"?');
  await expect(cookExhibit(join(root, 'content/cave.tmx'), { clip: '0' })).rejects.toThrow('apply to a map');
});

test('a watched exhibit follows the files beside it, through their going and coming back', async () => {
  const root = await folder();
  const watched = await new WatchedExhibit(join(root, FILE), {}, () => {}).open();
  const after = async (files) => writeFiles(root, files) && watched.status();
  expect(await after({ 'waves.json': [2] })).toEqual({ version: 0 });
  expect(await after({ 'art/red é.png': null })).toEqual({
    version: 0,
    problem: expect.stringMatching(/red é\.png/),
  });
  expect(await after({ 'art/red é.png': await png('#0f0') })).toEqual({ version: 1 });
  expect(await after({ [FILE]: null })).toMatchObject({ problem: expect.stringMatching(/no file/) });
  expect(await after({ [FILE]: card('art/red%20%C3%A9.png') })).toEqual({ version: 2 });
});

test("a site answers only to this machine's own names", async () => {
  const { origin, close } = await serveSite((path) => (path === 'a é' ? 'found' : undefined));
  onTestFinished(close);
  const status = (path, headers) =>
    new Promise((resolve) =>
      get(origin + path, { headers }, (response) => resolve(response.resume().statusCode)),
    );
  const answers = [status('/a%20%C3%A9?x'), status('/%'), status('/a%20%C3%A9', { host: 'other.invalid' })];
  expect(await Promise.all(answers)).toEqual([200, 404, 403]);
  await expect(serveSite(() => '', { port: Number(new URL(origin).port) })).rejects.toMatchObject({
    code: 'port-unusable',
  });
});

test('angles are degrees, and colours need no "#"', () => {
  expect([angle('-90,45'), angle('180'), color('fff0')]).toEqual([
    { yaw: -Math.PI / 2, pitch: Math.PI / 4 },
    { yaw: Math.PI, pitch: 0 },
    '#fff0',
  ]);
  for (const parse of [() => angle('0,91'), () => angle('left'), () => color('red')])
    expect(parse).toThrow('Give a');
});
