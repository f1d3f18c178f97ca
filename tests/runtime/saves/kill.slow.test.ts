import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { Random } from '../../../src/index.ts';
import { openSaves } from '../../../src/saves.ts';
import { tickwright } from '../../../src/tools/build/plugin.ts';
import { simulate } from '../../../src/tools/testing/simulate.ts';
import { hoardingProject } from '../../sim/save/hoarding-game.ts';
import { scratchFolder } from '../../support/projects.ts';

async function bundleSaver() {
  const root = scratchFolder();
  const entry = fileURLToPath(new URL('saver.ts', import.meta.url));
  await build({
    configFile: false,
    logLevel: 'error',
    root,
    plugins: [tickwright({ mode: 'shipping' })],
    build: { target: 'es2022', lib: { entry, formats: ['es'], fileName: () => 'saver.mjs' } },
  });
  return join(root, 'dist/saver.mjs');
}

/** Resolves with the last tick that the process confirmed, and how it ended. */
async function run(args, killAfterMs) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  let printed = '';
  child.stdout.on('data', (text) => (printed += text));
  if (killAfterMs !== undefined)
    child.stdout.once('data', () => setTimeout(() => child.kill('SIGKILL'), killAfterMs));
  const [code, signal] = await once(child, 'close');
  return { confirmed: Number(printed.trim().split('\n').at(-1)), end: signal ?? code };
}

test('200 kills in the midst of saving lose nothing', { tags: ['long'] }, async () => {
  const saver = await bundleSaver();
  const unbroken = await simulate(hoardingProject);
  const hashes = [unbroken.hash()];
  const lanes = [1, 2, 3, 4].map(async (seed) => {
    const [folder, random, game] = [scratchFolder(), new Random(seed), await simulate(hoardingProject)];
    const saves = await openSaves(game, { storage: { folder } });
    await saves.save('a');
    for (let kill = 0; kill < 50; kill++) {
      const { confirmed, end } = await run([saver, folder], random.range(0, 60));
      const { tick } = await saves.load('a');
      while (hashes.length <= tick) hashes.push(unbroken.step().hash());
      expect([end, game.hash()]).toEqual(['SIGKILL', hashes[tick]]);
      expect([confirmed, confirmed + 1]).toContain(tick);
    }
    expect((await saves.history('a')).filter(({ problem }) => problem)).toEqual([]);
    expect(game.tick).toBeGreaterThan(0);
  });
  await Promise.all(lanes);
});

test('processes that share a slot never harm it', async () => {
  const [saver, folder] = [await bundleSaver(), scratchFolder()];
  const results = await Promise.all([1, 2, 3].map(() => run([saver, folder, '25'])));
  expect(results.map(({ end }) => end)).toEqual([0, 0, 0]);
  const history = await (
    await openSaves(await simulate(hoardingProject), { storage: { folder } })
  ).history('a');
  expect(history).toHaveLength(2);
  expect(results.map(({ confirmed }) => confirmed)).toContain(history[0].tick);
});
