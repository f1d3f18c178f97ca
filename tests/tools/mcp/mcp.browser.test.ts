import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { serveEditor } from '../../../dist/vite.js';
import { Line, LINE_PATH, LINE_PROTOCOL } from '../../../src/tools/authoring/line.ts';
import { Replica } from '../../../src/tools/authoring/sync/replica.ts';
import { BIN, plain, scratchFolder, scratchProject, writeFiles } from '../../support/projects.ts';

const LEVEL = 'content/level.scene.json';
const rulesWith = (walk = '') => `
import { actions, axis, button, component, entity, event, integer, list, number, resource, rules, system, tag, Transform2, write } from 'tickwright';
console.log('{"loading"');
const Controls = actions({ run: axis(), jump: button() });
const Hero = component('Hero', { speed: number(60, { min: 0, max: 600, unit: 'px/s', about: 'How fast it runs' }) });
const Coin = tag('Coin');
component('Route', { to: entity(), points: list(number()) });
const Score = resource('Score', { coins: integer(), jumps: integer() });
const Taken = event('Taken', { by: entity() });
const walk = system('walk', [Hero, write(Transform2)], (tick, { speed }, at) => {
  console.log('no JSON');${walk}
  at.x += tick.input(Controls).run * speed * tick.dt;
  if (tick.input(Controls).jump.pressed) tick.write(Score).jumps++;
});
const take = system('take', [Coin, Transform2], (tick, at, coin) => {
  const by = tick.first([Hero]);
  if (by === null || Math.abs(tick.get(by, Transform2).x - at.x) > 0.5) return;
  tick.write(Score).coins++;
  tick.emit(Taken, { by });
  tick.despawn(coin);
});
export default rules({ actions: Controls, systems: [walk, take] });`;

async function connect(root, env = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const faults = [];
  // oxlint-disable-next-line unicorn/prefer-add-event-listener -- it is no event target
  client.onerror = (error) => faults.push(error);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'mcp', root],
    env: { ...process.env, ...env },
    stderr: 'pipe',
  });
  const logged = [];
  transport.stderr.on('data', (chunk) => logged.push(String(chunk)));
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function call(name, args = {}) {
    const { content, isError } = await client.callTool({ name, arguments: args });
    expect(content[0].text.length).toBeLessThan(8000);
    if (isError) throw new Error(content[0].text);
    return { ...JSON.parse(content[0].text), image: content[1] };
  }
  return { client, call, faults, logged };
}

const coin = (x) => ({ op: 'add', prefab: 'coin', name: 'coin', components: { Transform2: { x } } });

test('the official client builds a level, plays it, winds it back, sees it and saves it', async () => {
  const root = scratchProject({
    'rules/index.ts': rulesWith(),
    'content/gold.png': await plain(8, 8, '#ff0').png().toBuffer(),
  });
  const { client, call, faults, logged } = await connect(root);
  const textOf = (file) => readFileSync(join(root, file), 'utf8');
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('scene_edit');
  expect(await call('project_describe')).toMatchObject({ actions: { run: 'axis: -1 to 1' }, scenes: [] });
  expect((await call('schema_describe')).items).toContain('Coin (tag; queried by take)');
  expect((await call('schema_describe', { names: ['Hero'] })).items[0].fields).toEqual({
    speed: 'number (0 to 600, px/s) = 60 // How fast it runs',
  });
  expect(await call('content_list', { name: 'gold' })).toMatchObject({ kind: 'image', width: 8 });

  await call('scene_edit', { scene: 'level', create: 'scene' });
  const empty = textOf(LEVEL);
  const points = Array.from({ length: 5000 }, (_, i) => i);
  await call('scene_edit', {
    name: 'Build',
    edits: [
      { op: 'add', id: 'hero', components: { Hero: {}, Transform2: {} } },
      {
        op: 'add',
        name: 'first',
        components: { Coin: {}, Transform2: { x: 10 }, Sprite: { image: 'gold' } },
      },
      { op: 'makePrefab', entities: ['first'], prefab: 'coin' },
      coin(20),
      { op: 'duplicate', entity: 'coin', name: 'far', components: { Transform2: { x: 50 } } },
      { op: 'set', entity: 'far', components: { Route: { to: 'hero', points } } },
    ],
  });
  expect([textOf(LEVEL), existsSync(join(root, 'content/coin.prefab.json'))]).toEqual([empty, true]);

  // A batch with a mistake says where, and leaves nothing behind.
  const refusals = [
    [{ op: 'set', entity: 'hero', components: { Hero: { sped: 1 } } }, /edits\[1].*"speed".*field-unknown/],
    [{ op: 'set', entity: 'hero', components: { Hero: { speed: -1 } } }, /edits\[1].*at least 0/],
    [{ op: 'add', components: { Sprite: { image: 'golf' } } }, /"gold".*asset-unknown/],
    [{ op: 'add', prefab: 'con' }, /"coin"/],
    [{ op: 'remove', entities: ['coin'] }, /entity-ambiguous/],
    [{ op: 'add', components: { Transform3: { rotation: { y: 90 } } } }, /rotation-invalid/],
    [{ op: 'remove', entities: ['x'.repeat(9000)] }, /entity-unknown/],
  ];
  for (const [edit, reason] of refusals)
    await expect(call('scene_edit', { edits: [coin(0), edit] })).rejects.toThrow(reason);
  const unknown = Array.from({ length: 2000 }, () => ({ op: 'put' }));
  await expect(call('scene_edit', { edits: unknown })).rejects.toThrow(/edits\.0\.op.*1995 more/);
  await expect(call('picture', { camera: { position: {}, lookAt: {} } })).rejects.toThrow('camera-invalid');
  const coins = await call('scene_query', { with: ['Coin'], limit: 2 });
  expect(coins).toMatchObject({
    total: 3,
    next: 2,
    items: [{ prefab: 'coin' }, { components: { Transform2: { x: 20 } } }],
  });
  expect(JSON.stringify(await call('scene_query', { entity: 'far' }))).toContain('more');
  const route = { entity: 'far', field: ['Route', 'points'], offset: 4998 };
  expect((await call('scene_query', route)).items).toEqual([4998, 4999]);

  const held = [{ actions: { run: 1, jump: true } }];
  expect(await call('run', { scene: 'level', ticks: 100, inputs: held, until: 'Taken' })).toMatchObject({
    tick: 10,
    events: [{ event: 'Taken', data: { by: 'hero' } }],
  });
  const { hash } = await call('run', { ticks: 20, inputs: held });
  const score = async () => (await call('world_query', { resource: 'Score' })).value;
  expect(await score()).toEqual({ coins: 2, jumps: 1 });
  expect(await call('world_history', { component: 'Score', field: ['coins'] })).toMatchObject({
    lastChange: { tick: 20, system: 'take' },
    items: [
      [0, 0],
      [10, 1],
      [20, 2],
    ],
  });
  await call('seek', { tick: 15 });
  expect(await score()).toMatchObject({ coins: 1 });

  const { image } = await call('picture', { width: 128, height: 16 });
  const pixels = await sharp(Buffer.from(image.data, 'base64')).removeAlpha().raw().toBuffer();
  const isGold = (x) => pixels.subarray(3 * (8 * 128 + 64 + x)).readUIntBE(0, 3) === 0xffff00;
  expect([10, 20, 50].map(isGold)).toEqual([false, true, true]);
  expect(await call('seek', { tick: 30 })).toMatchObject({ hash });

  await call('scene_edit', { edits: [{ op: 'set', entity: 'hero', components: { Hero: { speed: 120 } } }] });
  expect(await call('world_query')).toHaveProperty('outdated');
  expect(await call('run', { ticks: 25, inputs: held, until: 'Tkaen' })).toMatchObject({
    stopped: expect.stringContaining('no event named Tkaen'),
    tick: 25,
    eventCounts: { Taken: 3 },
  });
  expect(await call('world_query')).not.toHaveProperty('outdated');
  expect(await call('undo', { steps: 2 })).toMatchObject({
    undone: ['Edit through MCP', 'Build'],
    unsaved: [],
  });
  expect(existsSync(join(root, 'content/coin.prefab.json'))).toBe(false);
  await call('redo');
  await call('scene_edit', {
    edits: [{ op: 'setJson', file: 'tickwright.json', path: ['scene'], value: 'level' }],
  });
  expect(await call('check', { ticks: 5 })).toMatchObject({
    items: [],
    unsaved: expect.arrayContaining([LEVEL]),
  });
  expect((await call('save')).saved.toSorted()).toEqual([LEVEL, 'tickwright.json']);
  expect(JSON.parse(textOf(LEVEL)).entities).toHaveLength(4);
  expect(await call('run', { ticks: 30, inputs: held })).toMatchObject({ hash });

  writeFiles(root, { 'rules/index.ts': rulesWith('if (at.x > 2) throw new Error("Fell over");') });
  await expect(call('run', { ticks: 9, inputs: held })).rejects.toThrow(/index\.ts:11:.*tick 4.*Fell over/);
  expect(await call('world_query', { entity: 'hero' })).toMatchObject({ tick: 3 });
  expect([faults, logged.join('').includes('no JSON')]).toEqual([[], true]);
});

test('it shares the history of an editor that opens later, outlives it, and keeps to the project', async () => {
  const outside = scratchFolder({ 'other.json': '{}' });
  const root = scratchProject({ [LEVEL]: { version: 1, entities: [] } });
  const { call } = await connect(root);
  const add = (id) => call('scene_edit', { name: `Add ${id}`, edits: [{ op: 'add', id }] });
  await add('alone');

  const editor = await serveEditor(root, { port: 0 });
  onTestFinished(() => editor.close());
  const { host, pathname } = new URL(editor.url);
  const socket = new WebSocket(`ws://${host}${LINE_PATH}`, [LINE_PROTOCOL, pathname.slice(2, -1)]);
  const page = new Replica((message) => line.call('workspace.send', message));
  const line = new Line({
    send: (frame) => socket.send(frame),
    onNotice: (name, data) => name === 'workspace.receive' && page.receive(data),
  });
  await once(
    socket.on('message', (frame) => line.receive(String(frame))),
    'open',
  );
  await page.connect();

  await add('attached');
  page.apply({ name: 'By hand', operations: [{ op: 'remove', file: LEVEL, id: 'alone' }] });
  await page.settled();
  expect(page.history.done).toEqual(['Add alone', 'Add attached', 'By hand']);
  expect(await call('project_describe')).toMatchObject({ editorIsOpen: true, nextUndo: 'By hand' });
  expect((await call('scene_query')).items).toMatchObject([{ id: 'attached' }]);
  await call('undo');
  await expect.poll(() => page.entities(LEVEL).size).toBe(2);

  await editor.close();
  expect(await call('undo')).toMatchObject({ undone: ['Add attached'], unsaved: [LEVEL] });

  symlinkSync(outside, join(root, 'content/out'));
  for (const [file, key] of [
    ['content/out/other.json'],
    ['content/../../other.json'],
    ['package.json'],
    ['tickwright.json', 'importers'],
  ]) {
    const edits = [{ op: 'setJson', file, path: [key ?? 'x'], value: [] }];
    await expect(call('scene_edit', { edits })).rejects.toThrow(/path-(?:outside|refused)/);
  }
  await expect(call('json_query', { file: 'content/out/other.json' })).rejects.toThrow(/path-outside/);
  await expect(call('scene_edit', { scene: 'out/made', create: 'scene' })).rejects.toThrow(/path-outside/);
  expect(existsSync(join(outside, 'made.scene.json'))).toBe(false);
});

test('a tick that never ends is an error, and the run goes on from the one before', async () => {
  const root = scratchProject({
    'rules/index.ts': `import { rules, system } from 'tickwright';
      export default rules({ systems: [system('spin', (tick) => { while (tick.time > 0.05); })] });`,
  });
  const { call } = await connect(root, { TICKWRIGHT_TICK_LIMIT: '1' });
  await expect(call('run', { ticks: 9 })).rejects.toThrow(/"spin".*tick-endless/);
  expect(await call('world_query')).toMatchObject({ tick: 3 });
  expect(await call('seek', { tick: 1 })).toMatchObject({ tick: 1 });
});
