import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, cli, execute, REPOSITORY, scratchProject } from '../../support/projects.ts';

const game = (body, files) =>
  scratchProject({
    'rules/index.ts': `import { command, component, integer, invariant, rules, system, write } from 'tickwright';
const Health = component('Health', { hp: integer(10) });
const start = (tick) => void tick.spawn(Health);
${body}`,
    ...files,
  });

test.each(['samples/minimal', 'bench/games/sprites', 'bench/games/mixed'])(
  'check finds nothing in %s',
  async (folder) => {
    const { code, json } = await cli(REPOSITORY, 'check', folder, '--json');
    expect([code, json.problems]).toEqual([0, []]);
    expect(json.ticks).toBeGreaterThanOrEqual(32);
  },
);

test('check finds a counter in a module', async () => {
  const root = game(`let count = 0;
export default rules({ start, systems: [system('count', [write(Health)], (tick, health) => { if (tick.number > 40) health.hp = count++; })] });`);
  const { code, json } = await cli(root, 'check', '--json');
  expect(code).toBe(1);
  expect(json.problems).toMatchObject([
    { code: 'state-outside-world', tick: 41, system: 'count', entity: '0v1', field: 'Health.hp' },
  ]);
});

test('check plays for as long as it is asked to', async () => {
  const root = game(`let count = 0;
export default rules({ start, systems: [system('count', [write(Health)], (tick, health) => { if (tick.number > 700) health.hp = count++ + Date.UTC(1970, 0); })] });`);
  const { json } = await cli(root, 'check', '--ticks', '710', '--json');
  expect(json.problems).toMatchObject([{ code: 'state-outside-world', tick: 701 }]);
});

test('check finds a package that keeps the hour at which it loaded, and names the place', async () => {
  const root = game(
    `import { hour } from 'sundial';
export default rules({ start: (tick) => void tick.spawn(Health({ hp: hour })) });`,
    {
      'node_modules/sundial/package.json': { name: 'sundial', type: 'module', main: 'index.js' },
      'node_modules/sundial/index.js': 'export const hour = new Date().getHours();',
    },
  );
  const { json } = await cli(root, 'check', '--json');
  expect(json.problems).toMatchObject([{ code: 'state-outside-world', system: 'start', field: 'Health.hp' }]);
  expect(json.problems[0].remedy).toMatch(/sundial\/index\.js:1:\d+ Date reads the clock/);
});

test('check and fuzz stop a tick that never ends', async () => {
  const root = game(
    `export default rules({ start, systems: [system('spin', (tick) => { while (tick.number === 7); })] });`,
  );
  const run = async (...args) => {
    const options = { cwd: root, env: { TICKWRIGHT_TICK_LIMIT: '0.7' } };
    return JSON.parse((await execute(process.execPath, [BIN, ...args, '--json'], options)).stdout);
  };
  const endless = { code: 'tick-endless', tick: 7, system: 'spin' };
  expect((await run('check')).problems).toMatchObject([endless]);
  expect((await run('fuzz', '--seconds', '0.5')).failures).toMatchObject([{ ...endless, reproduces: true }]);
});

test('check lists broken assets, refused code and mistaken scenes together, and writes the schemas', async () => {
  const root = game('export default rules({ start: () => void Date.now() });', {
    'content/hero.png': 'not a picture',
    'content/cave.scene.json': { version: 1, entities: [{ id: 'a', Health: { hpp: 1 } }] },
    'view/index.ts': "import { content } from '#content';\nexport default content.heor;",
  });
  const { code, json } = await cli(root, 'check', '--json');
  expect(code).toBe(1);
  expect(json.problems.map(({ file }) => file)).toEqual([
    'content/hero.png',
    'rules/index.ts',
    'view/index.ts',
    'content/cave.scene.json',
  ]);
  expect(existsSync(join(root, '.tickwright/schemas/scene.schema.json'))).toBe(true);
});

test('fuzz writes a replay and a test for a crash and for a broken invariant', async () => {
  const root = game(`const hit = command('hit', { by: integer(1, { min: 0, max: 20 }) }, (tick, { by }) => {
  if (by === 13) throw new Error('Unlucky');
  tick.write(tick.one([Health]), Health).hp -= by;
});
export default rules({ start, commands: [hit], invariants: [invariant('hp is never negative', [Health], (health) => health.hp >= 0)] });`);
  const { code, json } = await cli(root, 'fuzz', '--seconds', '0.5', '--json');
  expect(code).toBe(1);
  expect(json.ticks).toBeGreaterThan(0);
  const [crash, broken] = json.failures.toSorted((a, b) => a.kind.localeCompare(b.kind));
  expect(json.failures).toHaveLength(2);
  expect(crash).toMatchObject({ kind: 'exception', tick: 1, at: 'rules/index.ts:5:24', reproduces: true });
  expect(broken).toMatchObject({
    invariant: 'hp is never negative',
    tick: 1,
    system: 'hit',
    reproduces: true,
  });
  expect(broken.test).toContain(broken.replay.replace('tests/', './'));
  expect(JSON.parse(readFileSync(join(root, crash.replay), 'utf8')).inputs).toEqual([
    { at: 1, commands: [{ name: 'hit', player: 0, args: { by: 13 } }] },
  ]);
  expect((await cli(root, 'replay', crash.replay)).stderr).toContain('Unlucky');
});

test('fuzz passes a sound game, and refuses a time that is none', async () => {
  const { code, json } = await cli(REPOSITORY, 'fuzz', 'samples/minimal', '--seconds', '0.5', '--json');
  expect([code, json.failures]).toEqual([0, []]);
  expect((await cli(REPOSITORY, 'fuzz', 'samples/minimal', '--seconds', '-1')).code).toBe(2);
});
