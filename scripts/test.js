// Every check runs even if an earlier one failed. With arguments, only vitest runs, and it is given them.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installBrowsers } from './browsers.js';
import { installAndBuild } from './install.js';
import { ROOT, runTool } from './shell.js';

/** A benchmark's game whose content is generated as it runs has no tsconfig.json. */
function games() {
  return ['samples', 'bench/games']
    .filter((parent) => existsSync(join(ROOT, parent)))
    .flatMap((parent) => readdirSync(join(ROOT, parent)).map((name) => `${parent}/${name}`))
    .filter((game) => existsSync(join(ROOT, game, 'tsconfig.json')));
}

/** A game is checked against the built declarations, as a user's would be. */
async function checkGameTypes(game) {
  const { cook } = await import('../dist/vite.js');
  await cook(join(ROOT, game));
  return runTool('typescript', ['-p', game]);
}

installAndBuild();
const filters = process.argv.slice(2);
const checks = {
  browsers: installBrowsers,
  ...(filters.length === 0 && {
    format: () => runTool('oxfmt', ['--check']),
    lint: () => runTool('oxlint', []),
    types: () => runTool('typescript', []),
    'types of the portable core': () => runTool('typescript', ['-p', 'tsconfig.portable.json']),
    ...Object.fromEntries(games().map((game) => [`types of ${game}`, () => checkGameTypes(game)])),
    'unused code': () => runTool('knip', []),
    package: () => runTool('publint', ['--strict', '--pack', 'npm']),
  }),
  tests: () => runTool('vitest', ['run', ...filters]),
};

const results = [];
for (const [name, check] of Object.entries(checks)) {
  console.log(`\n> ${name}`);
  const start = performance.now();
  const passed = await check();
  results.push({ name, passed, seconds: (performance.now() - start) / 1000 });
}
console.log();
for (const { name, passed, seconds } of results)
  console.log(`${passed ? 'ok    ' : 'FAILED'} ${seconds.toFixed(1).padStart(6)} s  ${name}`);
process.exitCode = results.every(({ passed }) => passed) ? 0 : 1;
