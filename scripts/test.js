// Every check runs even if an earlier one failed. With arguments, only vitest runs, and it is given them.
// Without, the tests tagged `long` are left out.
import { existsSync, readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { installBrowsers } from './browsers.js';
import { installAndBuild } from './install.js';
import { captureTool, ROOT, runTool } from './shell.js';

/** A benchmark's game whose content is generated as it runs has no tsconfig.json. */
function games() {
  return ['samples', 'bench/games']
    .filter((parent) => existsSync(join(ROOT, parent)))
    .flatMap((parent) => readdirSync(join(ROOT, parent)).map((name) => `${parent}/${name}`))
    .filter((game) => existsSync(join(ROOT, game, 'tsconfig.json')));
}

/** Writes the types of each game's content, which the checks and the samples' tests read. */
async function cookGames() {
  const { cookProject } = await import('../dist/vite.js');
  await Promise.all(games().map((game) => cookProject(join(ROOT, game))));
  return { passed: true };
}

/** A game is checked against the built declarations, as a user's would be. */
const checkGameTypes = (game) => captureTool('typescript', ['-p', game]);

/** The longest come first, so that the cores finish together. */
const CHECKS = {
  package: () => captureTool('publint', ['--strict', '--pack', 'npm']),
  'unused code': () => captureTool('knip', []),
  types: () => captureTool('typescript', []),
  lint: () => captureTool('oxlint', []),
  ...Object.fromEntries(games().map((game) => [`types of ${game}`, () => checkGameTypes(game)])),
  'types of the portable core': () => captureTool('typescript', ['-p', 'tsconfig.portable.json']),
  format: () => captureTool('oxfmt', ['--check']),
};

const results = [];

async function perform(name, check) {
  const start = performance.now();
  const { passed, output } = await check().catch((error) => ({ passed: false, output: error.message }));
  if (output !== undefined) console.log(`\n> ${name}\n${output}`.trimEnd());
  results.push({ name, passed, seconds: (performance.now() - start) / 1000 });
}

/** As many at once as there are cores, each of which takes the next check that is left. */
async function performAll(checks) {
  const left = Object.entries(checks).values();
  async function work() {
    for (const [name, check] of left) await perform(name, check);
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

installAndBuild();
const filters = process.argv.slice(2);
await perform('browsers', async () => ({ passed: await installBrowsers() }));
await perform('cook', cookGames);
if (filters.length === 0) await performAll(CHECKS);
const selection = filters.length > 0 ? filters : ['--tags-filter=!long'];
await perform('tests', async () => ({ passed: runTool('vitest', ['run', ...selection]) }));
console.log();
for (const { name, passed, seconds } of results)
  console.log(`${passed ? 'ok    ' : 'FAILED'} ${seconds.toFixed(1).padStart(6)} s  ${name}`);
process.exitCode = results.every(({ passed }) => passed) ? 0 : 1;
