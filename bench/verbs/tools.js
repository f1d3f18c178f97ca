// One client's work with the MCP server. Each row is a step that those after it may build on.
import { deepEqual, equal, ok } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { median } from '../support/statistics.js';
import { startVerb } from './command.js';
import { times } from './projects.js';

const MAIN = 'content/levels/main.scene.json';
const TICKS = 300;
const ROUNDS = 5;

/** A step that is the first of its kind is timed once, and the others give the median of a few calls. */
const first = (step) => Object.assign(step, { rounds: 1 });

const move = (call, entity, x) =>
  call('scene_edit', { edits: [{ op: 'set', entity, components: { Transform2: { x } } }] });

export const TOOLS = {
  'mcp-first-call': first(async (call, { sources }) => {
    const { systems, codeIsBroken } = await call('project_describe');
    ok(systems.length > Math.min(sources, 4), codeIsBroken);
  }),
  project_describe: async (call, { images }) => ok((await call('project_describe')).assets.image >= images),
  schema_describe: async (call, { sources }) =>
    ok((await call('schema_describe', { search: 'Drift' })).total >= sources),
  content_list: async (call, { prefabs }) =>
    equal((await call('content_list', { kind: 'prefab' })).total, prefabs),
  'content_list-one': async (call, { entities }) =>
    equal((await call('content_list', { name: 'levels/main' })).entities, entities + 1),
  json_query: async (call, { waves }) =>
    equal((await call('json_query', { file: 'content/waves.json', path: ['waves'] })).total, waves),
  'scene_query-open': first(async (call, { alive }) => equal((await call('scene_query')).total, alive)),
  scene_query: async (call) => equal((await call('scene_query', { with: ['Drift1'] })).total, 100),
  'scene_query-one': async (call) => equal((await call('scene_query', { entity: 'thing 5' })).id, 'e5'),
  scene_edit: async (call, _, round) => deepEqual((await move(call, 'e5', round)).unsaved, [MAIN]),
  'scene_edit-batch': first(async (call, { entities }) => {
    const edits = times(entities / 20, (i) => [
      { op: 'add', name: `coin ${i}`, prefab: 'props/prop0' },
      { op: 'set', entity: `thing ${i}`, components: { Transform2: { y: i } } },
    ]).flat();
    equal((await call('scene_edit', { name: 'Coins', edits })).nextUndo, 'Coins');
  }),
  undo: first(async (call) => deepEqual((await call('undo')).undone, ['Coins'])),
  redo: first(async (call) => deepEqual((await call('redo')).redone, ['Coins'])),
  'scene_query-redone': first(async (call, { entities }) =>
    equal((await call('scene_query', { search: 'coin ' })).total, entities / 20),
  ),
  'mcp-run-start': first(async (call, { alive }) => ok((await call('run', { ticks: 0 })).entities > alive)),
  'mcp-run': first(async (call) =>
    equal((await call('run', { ticks: TICKS, inputs: [{ actions: { move: { x: 1, y: 0 } } }] })).tick, TICKS),
  ),
  world_query: async (call) =>
    equal((await call('world_query', { with: ['Hero'] })).items[0].components.Transform2.x, TICKS),
  world_history: first(async (call) =>
    equal(
      (await call('world_history', { entity: 'hero', component: 'Transform2', field: ['x'] })).total,
      TICKS + 1,
    ),
  ),
  seek: async (call, _, round) =>
    equal((await call('seek', { tick: 47 * (round + 1) })).tick, 47 * (round + 1)),
  'mcp-check': first(async (call) => {
    const { total, ticksPlayed } = await call('check');
    ok(total === 0 && ticksPlayed > 0);
  }),
  picture: first(async (call) => ok((await call('picture', { width: 320, height: 180 })).png.length > 1000)),
  'picture-again': first(async (call) =>
    ok((await call('picture', { width: 320, height: 180 })).png.length > 1000),
  ),
  save: first(async (call, { root }) => {
    deepEqual((await call('save')).saved, [MAIN]);
    ok(readFileSync(join(root, MAIN), 'utf8').includes('coin 0'));
  }),
  'scene_edit-saved': first(async (call) => deepEqual((await move(call, 'e6', 1)).unsaved, [MAIN])),
};

/** The steps that no later one needs, and that take long. */
const SKIPPABLE = ['world_history', 'mcp-check', 'picture', 'picture-again'];

/** Gives the cost of each step, by its row, up to the last that is wanted. */
export async function timeTools(game, wanted) {
  const verb = startVerb(game.root, ['mcp']);
  const client = new Client({ name: 'bench', version: '1' });
  async function call(name, args = {}) {
    const { content, isError } = await client.callTool({ name, arguments: args }, { timeout: 600_000 });
    if (isError) throw new Error(`${name} failed: ${content[0].text}`);
    return { ...JSON.parse(content[0].text), png: content[1]?.data };
  }
  try {
    // The client's own transport would start the process, with no channel for the probe. The framing is the same both ways.
    await client.connect(new StdioServerTransport(verb.child.stdout, verb.child.stdin));
    ok((await client.listTools()).tools.length > 0);
    const costs = { 'mcp-start': await verb.sinceStart() };
    const names = Object.keys(TOOLS);
    for (const name of names.slice(0, names.findLastIndex(wanted) + 1)) {
      if (SKIPPABLE.includes(name) && !wanted(name)) continue;
      const samples = [];
      for (let round = 0; round < (TOOLS[name].rounds ?? ROUNDS); round++)
        samples.push(await verb.time(() => TOOLS[name](call, game, round)));
      costs[name] = { ms: median(samples.map(({ ms }) => ms)), cpu: median(samples.map(({ cpu }) => cpu)) };
    }
    return costs;
  } finally {
    await verb.stop();
  }
}
