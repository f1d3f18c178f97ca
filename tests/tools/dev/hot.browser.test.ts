import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serveProject } from '../../../dist/vite.js';
import { launchLeanChromium } from '../../support/chromium.ts';
import { cli, plain, scratchProject, writeFiles } from '../../support/projects.ts';

const PATIENT = { timeout: 20_000, interval: 20 };
const block = (colour) => plain(16, 16, colour).png().toBuffer();
const kinds = (
  fields = 'points: integer()',
  more = "export const Old = component('Old', { n: integer(7) });",
) => `
import { component, event, integer, resource, string } from 'tickwright';
export const Score = resource('Score', { ${fields}, rate: integer(), held: integer(), roll: integer(), heard: integer() });
export const Beat = event('Beat', {});
${more}`;
const rules = ({
  line = '',
  top = '',
  actions = '',
  start = 'K.Old',
} = {}) => `import * as T from 'tickwright';
import { content } from '#content';
import * as K from './kinds.ts';
import { RATE } from './rate.ts';
export const Controls = T.actions({ ${actions} fire: T.button({ keys: ['Space'] }) });
export const Add = T.command('Add', { n: T.integer() }, (tick, { n }) => void (tick.write(K.Score).points += n));
const Feel = T.tuning(content.feel, { boost: T.integer() });
${top}
export default T.rules({ actions: Controls, commands: [Add],
  start: (tick) => void tick.spawn(T.Transform2, T.Sprite({ image: content.block }), ${start}),
  systems: [T.on('hear', K.Beat, (tick) => void tick.write(K.Score).heard++), T.system('count', (tick) => {
    const score = tick.write(K.Score);
    score.rate = RATE + Feel.read(tick).boost;
    ${line}
    score.held = tick.input(Controls).fire.down ? score.held + 1 : 0;
    score.roll = Math.floor(tick.random.range(0, 1e6));
    tick.emit(K.Beat);
  })] });`;
const view = ({ background = '#00f', line = '' } = {}) => `import { view } from 'tickwright/view';
export default view({ background: '${background}', start(frame) {
  window.starts = (window.starts ?? 0) + 1;
  window.frame = frame;
  addEventListener('ping', () => window.pings++, { signal: frame.signal });
  frame.devices.claim('KeyQ'); frame.host.subscribe(() => void window.looks++, () => {});
}, update() {
  ${line} } });`;
const MAIN = `import project from '#project';
import { write } from 'tickwright';
import { mount } from 'tickwright/browser';
import { Add } from './rules/index.ts';
import * as K from './rules/kinds.ts';
const start = (id, options) => mount(document.getElementById(id), project, { backend: 'webgl2', seed: 1, ...options });
const game = start('a', { manual: location.search === '?manual' });
const other = start('b', { manual: true });
Object.assign(window, { game, other, Add, K, write, start, beats: 0, world: game.world });
game.subscribe((world) => world.get(K.Score), (score) => (window.score = score));
game.subscribe(K.Beat, () => window.beats++);`;

let chromium;
beforeAll(async () => void (chromium = await launchLeanChromium()));
afterAll(() => chromium.close());

async function open(query = '', files = {}) {
  const root = scratchProject({
    'index.html': `<link rel="icon" href="data:,"><style>div { width: 32px; height: 32px }</style>
      <div id="a"></div><div id="b"></div><script type="module" src="/main.ts"></script>`,
    'main.ts': MAIN,
    'rules/index.ts': rules(),
    'rules/kinds.ts': kinds(),
    'rules/rate.ts': 'export const RATE = 1;',
    'view/index.ts': view(),
    'content/block.png': await block('#f00'),
    'content/feel.tuning.json': { version: 1, values: { boost: 0 } },
    ...files,
  });
  const server = await serveProject(root, { port: 0, onProblem() {} });
  const page = await chromium.newPage({ viewport: { width: 200, height: 200 } });
  onTestFinished(async () => {
    await page.close();
    await server.close();
  });
  const said = [];
  let loads = 0;
  page.on('console', (message) => said.push(message.text()));
  page.on('pageerror', (error) => said.push(`uncaught ${error.message}`));
  page.on('load', () => loads++);
  await page.goto(server.url + query);
  const run = (code) => page.evaluate(code);
  const until = (code) => expect.poll(() => run(code).catch(String), PATIENT);
  const middle = `game.capture().then(({ pixels }) => [...pixels.slice(2112, 2115)].join())`;
  return {
    root,
    page,
    run,
    until,
    said: () => said.join('\n'),
    loads: () => loads,
    ready: () => until('Promise.all([game.ready, other.ready]).then(() => true)').toBe(true),
    edit: (edits) => writeFiles(root, edits),
    shows: (colour) => until(middle).toBe(colour),
    overlay: () => until("document.querySelector('tickwright-overlay')?.textContent ?? ''"),
    /** Writes the files, and waits until both games play by them. */
    async editRules(edits) {
      await run('window.before = [game.project.rules, other.project.rules]; 0');
      writeFiles(root, edits);
      await until('game.project.rules !== before[0] && other.project.rules !== before[1]').toBe(true);
    },
  };
}

test('edits to rules keep the state, the input and what the page imported, across schema changes', async () => {
  const { root, page, run, until, ready, editRules, said, loads } = await open('?manual');
  await ready();
  await page.focus('#a canvas');
  await page.keyboard.down('Space');
  await run('frame = undefined; game.record(); game.send(Add, { n: 5 }); game.step(10)');
  const [hash, otherHash] = await run('[game.hash(), other.hash()]');
  await run('window.early = game.snapshot(); game.send(Add, { n: 1 }); 0');

  await editRules({ 'rules/rate.ts': 'export const RATE = 2;' });
  expect(await run('[game.hash(), other.hash(), game.tick]')).toEqual([hash, otherHash, 10]);
  await run('game.step(5); other.step(15)');
  expect(await run('[score, beats]')).toMatchObject([{ points: 6, rate: 2, held: 15, heard: 14 }, 15]);
  expect(await run('other.world.get(K.Score).roll')).toBe(await run('score.roll'));
  expect(await run('game.recording()')).toMatchObject({ ticks: 5, start: { state: {} } });

  await editRules({
    'rules/index.ts': rules({ actions: "jump: T.button({ keys: ['KeyJ'] }),", start: 'T.Transform2' }),
  });
  await run('game.send(Add, { n: 1 }); game.step(1)');
  expect(await run('[score, world.all([K.Old]).length]')).toMatchObject([{ points: 7, held: 16 }, 1]);

  await editRules({ 'rules/kinds.ts': kinds("points: string('none'), lives: integer(3)", '') });
  await run('game.step(1)');
  expect(await run('[score, world.all([K.Old]).length]')).toMatchObject([
    { points: 'none', lives: 3, held: 17 },
    0,
  ]);
  expect(said()).toMatch(/reset Score\.points/);
  expect(said()).toMatch(/dropped Old/);

  await run('game.restore(early); game.step(3)');
  expect(await run('[game.tick, score.lives]')).toEqual([13, 3]);
  await page.keyboard.press('F8');
  await until("document.querySelector('tickwright-notice')?.textContent").toMatch(/Saved 3 ticks/);
  const [file] = readdirSync(join(root, 'replays'));
  const { json } = await cli(root, 'replay', `replays/${file}`, '--json');
  expect(json).toEqual({ ticks: 3, hash: await run('game.hash()'), verified: true });
  expect([loads(), said()]).toEqual([1, expect.not.stringContaining('uncaught')]);
});

test('assets, tuning, scenes and the view follow their files', async () => {
  const scene = (entity) => ({ version: 1, entities: [{ id: 'a', ...entity }] });
  const shader = (colour) =>
    `import tickwright::Fragment; fn shade(at: Fragment) -> vec4f { return vec4f(${colour}, 1); }`;
  const { page, run, until, ready, edit, editRules, shows, overlay, loads, said } = await open('?manual', {
    'tickwright.json': { version: 1, id: 'scratch', scene: 'cave' },
    'content/cave.scene.json': scene({ Old: { n: 1 } }),
    'content/paint.wesl': shader('1, 0, 1'),
  });
  await ready();
  await run('game.step(4)');
  await shows('255,0,0');
  edit({ 'content/block.png': await block('#0f0') });
  await shows('0,255,0');
  edit({ 'content/feel.tuning.json': { version: 1, values: { boost: 10 } } });
  await until('game.step(1).then(() => score.rate)').toBe(11);
  expect(await run('starts')).toBe(2);

  edit({ 'content/cave.scene.json': scene({ Old: { m: 2 } }) });
  await overlay().toMatch(/content\/cave\.scene\.json:1:\d+ .*no field "m"/);
  edit({ 'content/cave.scene.json': scene({ Old: { n: 2 } }) });
  await until("document.querySelector('tickwright-notice')?.textContent").toMatch(/"cave".*F9/);
  await overlay().toBe('');
  await page.keyboard.press('F9');
  await until('[game.tick, world.get(world.first([K.Old]), K.Old).n]').toEqual([0, 2]);

  const dress = (look) => rules({ line: `tick.each([T.write(T.Sprite)], (sprite) => { ${look} });` });
  await editRules({
    'content/block.png': null,
    'content/tile.png': await block('#ff0'),
    'rules/index.ts': dress('sprite.image = content.tile;').replace('content.block', 'content.tile'),
  });
  await until('game.step(1).then(() => Object.keys(game.project.manifest.assets).join())').toBe(
    'cave,feel,paint,tile',
  );
  await run('game.step(1)');
  await shows('255,255,0');
  await editRules({
    'rules/index.ts': rules({
      line: 'tick.add(tick.one([T.Sprite]), T.SpriteShader({ shader: content.paint }));',
    }).replace('content.block', 'content.tile'),
  });
  await run('game.step(1)');
  await shows('255,0,255');
  edit({ 'content/paint.wesl': shader('0, 1, 1') });
  await shows('0,255,255');

  const [hash, objects] = await run('[game.hash(), game.display.device.live]');
  edit({ 'view/index.ts': view({ background: '#fff' }).replace('KeyQ', 'KeyZ') });
  await until('game.capture().then(({ pixels }) => pixels[0])').toBe(255);
  await until(
    "window.pings = 0; dispatchEvent(new Event('ping')); [pings, frame.devices.claims('KeyQ')]",
  ).toEqual([2, false]);
  expect(await run('frame.paused = true; [game.paused || other.paused, (window.looks = 0)]')).toEqual([
    true,
    0,
  ]);
  const now = await run('game.display.device.live');
  expect(now.textures + now.buffers).toBeLessThanOrEqual(objects.textures + objects.buffers);
  expect(await run('game.restore(game.snapshot()); looks')).toBe(1);
  expect([await run('game.hash()'), loads(), said()]).toEqual([
    hash,
    1,
    expect.not.stringContaining('uncaught'),
  ]);
});

test('a broken edit is shown with its line, and the game goes on with the last good code', async () => {
  const { run, until, ready, edit, overlay, loads } = await open();
  await ready();
  await run('game.send(Add, { n: 5 })');
  const faults = [
    [{ 'rules/index.ts': rules({ line: 'const = "<b>";' }) }, /rules\/index\.ts:14:\d+[^]*const = "<b>"/],
    [
      { 'rules/index.ts': rules({ top: 'throw new Error("<i>At load");' }) },
      /rules\/index\.ts:8:\d+\n<i>At load/,
    ],
    [
      { 'rules/index.ts': rules({ top: "import { NONE } from './rate.ts'; NONE;" }) },
      /rules\/index\.ts:8:\d+\n.*NONE/,
    ],
    [{ 'rules/index.ts': rules({ top: "import './absent.ts';" }) }, /rules\/index\.ts:8:\d+\n.*absent/],
    [
      { 'rules/index.ts': rules({ line: 'score.points = -1; throw new Error("In a tick");' }) },
      /rules\/index\.ts:14:\d+\n.*In a tick/,
    ],
    [
      { 'rules/index.ts': rules(), 'view/index.ts': view({ line: 'throw new Error("In a frame");' }) },
      /view\/index\.ts:8:\d+\nIn a frame/,
    ],
    [{ 'view/index.ts': view(), 'content/block.png': 'no image' }, /content\/block\.png/],
  ];
  for (const [files, text] of faults) {
    edit(files);
    await overlay().toMatch(text);
    await until(`game.tick > ${await run('game.tick')}`).toBe(true);
    expect(await run('score')).toMatchObject({ points: 5, rate: 1 });
  }
  edit({ 'content/block.png': await block('#f00') });
  await overlay().toBe('');

  edit({
    'rules/index.ts': rules({
      line: 'if (score.points > 5) { score.heard = -1; throw new Error("Much later"); }',
    }),
  });
  await until('game.project.rules.systems[1].run.toString().includes("Much later")').toBe(true);
  await run('game.speed = 5');
  await until(`game.tick > ${(await run('game.tick')) + 130}`).toBe(true);
  await run('game.send(Add, { n: 1 })');
  await overlay().toMatch(/rules\/index\.ts:14:[^]*Much later[^]*has stopped/);
  const stoppedAt = await run('game.tick');
  edit({ 'rules/index.ts': rules() });
  await until(`game.tick > ${stoppedAt}`).toBe(true);
  await overlay().toBe('');
  expect(await run('[game.tick - score.heard, score.points]')).toEqual([1, 5]);
  expect(loads()).toBe(1);
});

test('a loaded bundle follows its files, and a glob its new modules', async () => {
  const line = `if (tick.number === 1) tick.load('far'); else score.rate = Far.read(tick).n;
    score.points = Object.keys(import.meta.glob('./parts/*.ts', { eager: true })).length;`;
  const { root, page, run, until, ready, edit, editRules, loads } = await open('', {
    'rules/index.ts': rules({ top: 'const Far = T.tuning(content.far, { n: T.integer() });', line }),
    'rules/parts/a.ts': 'export {};',
    'content/far.tuning.json': { version: 1, values: { n: 20 } },
    'content/far.tuning.json.json': { bundle: 'far' },
  });
  await ready();
  await until('score.rate').toBe(20);
  expect(await run('game.project.manifest.assets.far.bundle')).toBe('far');
  await editRules({ 'rules/parts/b.ts': 'export {};' });
  await until('[score.points, score.rate]').toEqual([2, 20]);
  edit({ 'content/far.tuning.json': { version: 1, values: { n: 30 } } });
  await until('score.rate').toBe(30);
  await page.keyboard.press('F8');
  await until("document.querySelector('tickwright-notice')?.textContent").toMatch(/Saved/);
  const { json } = await cli(root, 'replay', `replays/${readdirSync(join(root, 'replays'))[0]}`, '--json');
  expect([json.verified, loads()]).toEqual([true, 1]);
});

test('modules of the rules can be added, renamed, deleted and put back', async () => {
  const importing = (name) => rules().replace('./rate.ts', `./${name}.ts`);
  const { until, ready, edit, overlay, loads } = await open();
  await ready();
  edit({ 'rules/index.ts': importing('pace') });
  await overlay().toContain('pace.ts');
  edit({ 'rules/pace.ts': 'export const RATE = 2;' });
  await until('score.rate').toBe(2);
  edit({ 'rules/rate.ts': null, 'rules/pace.ts': null });
  await overlay().toContain('pace.ts');
  edit({ 'rules/pace.ts': 'export const RATE = 3;' });
  await until('score.rate').toBe(3);
  edit({ 'rules/rate.ts': 'export const RATE = 4;', 'rules/index.ts': importing('rate') });
  await until('score.rate').toBe(4);
  expect(loads()).toBe(1);
});

test('a page that opened on broken code starts once that is mended', async () => {
  const { page, ready, edit } = await open('', { 'rules/rate.ts': 'export const = 1;' });
  await page.locator('vite-error-overlay').waitFor({ state: 'attached' });
  edit({ 'rules/rate.ts': 'export const RATE = 1;' });
  await ready();
});
