import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
// From source, no bundle is kept.
import { loadProject } from '../../../dist/tools/build/load/load-project.js';
import { cli, scratchProject, writeFiles } from '../../support/projects.ts';

const RULES = `import { rules, system } from 'tickwright';
import name from './name.ts';
export default rules({ systems: [system(name, () => {})] });`;

test('a game is bundled again only when its code or its content has changed', async () => {
  const root = scratchProject({ 'rules/index.ts': RULES, 'rules/name.ts': "export default 'first';" });
  // A file that has only just been written is not trusted to be at rest.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 600_000 });
  onTestFinished(() => vi.useRealTimers());
  async function load() {
    const { rules, manifest } = await loadProject(root);
    const state = join(root, '.tickwright');
    const kept = readdirSync(state).find((name) => name.startsWith('bundle-'));
    return {
      system: rules.systems[0].name,
      assets: manifest.assets,
      written: statSync(join(state, kept)).ctimeMs,
    };
  }

  expect(await load()).toEqual(await load());
  writeFiles(root, { 'rules/name.ts': "export default 'second';" });
  expect(await load()).toMatchObject({ system: 'second' });
  writeFiles(root, { 'content/waves.json': [1] });
  expect(await load()).toMatchObject({ assets: { waves: { kind: 'data' } } });
  writeFiles(root, { 'rules/name.ts': 'export default String(Math.random());' });
  await expect(load()).rejects.toThrow('rules-random');
});

test('a misspelt import from the engine, which is no part of the bundle, is placed in its file', async () => {
  const name = "import {\n  Transfrom2,\n} from 'tickwright';\nexport default Transfrom2.name;";
  const root = scratchProject({ 'rules/index.ts': RULES, 'rules/name.ts': name });
  const { stderr } = await cli(root, 'run', '--ticks', '1');
  expect(stderr).toMatch(/^rules\/name.ts:2:3 imports "Transfrom2".*"Transform2"/);
});

test.each([
  ["import { Jiont2 as it } from 'tickwright/physics2';", 'Did you mean "Joint2"? [code-invalid]'],
  ["import { physics3 as it } from 'tickwright';", 'Import it from "tickwright/physics3". [code-invalid]'],
  ["import { Vec2 as it } from 'tickwright/ink';", 'Import it from "tickwright". [code-invalid]'],
  [
    "import { physics2 as it } from 'tickwright/phisics2';",
    'Did you mean "tickwright/physics2"? [import-unknown]',
  ],
])('%j is led to the right entry point', async (line, remedy) => {
  const root = scratchProject({
    'rules/index.ts': RULES,
    'rules/name.ts': `${line}\nexport default it.name;`,
  });
  const { code, stderr } = await cli(root, 'run', '--ticks', '1');
  expect(stderr).toContain(remedy);
  expect(code).toBe(1);
});
