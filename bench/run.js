// npm run -s bench -- SUITE [ROW...] [--json]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { installBrowsers } from '../scripts/browsers.js';
import { install, installAndBuild } from '../scripts/install.js';

const SUITES = ['ecs', 'sprites', 'content'];

function usage(problem) {
  console.error(`${problem}\nUsage: npm run -s bench -- ${SUITES.join('|')} [ROW...] [--json]`);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  strict: false,
  options: { json: { type: 'boolean' } },
});
const [suite, ...names] = positionals;
if (!SUITES.includes(suite)) usage(suite ? `There is no suite "${suite}".` : 'Name a suite.');

installAndBuild();
install('bench');
if (suite === 'sprites' && !(await installBrowsers())) process.exit(1);
const { rows } = await import(`./${suite}/suite.js`);
const scratch = mkdtempSync(join(tmpdir(), 'tickwright-bench-'));
const results = [];
try {
  for await (const result of rows({
    scratch,
    wanted: (name) => names.length === 0 || names.includes(name),
  })) {
    results.push(result);
    const { name, unit, ours, peer, peerName, ratio, oursMean, oursP99, peerMean, peerP99 } = result;
    const spread = oursMean
      ? `; means ${oursMean} and ${peerMean}, 99th percentiles ${oursP99} and ${peerP99}`
      : '';
    const line = `${name.padEnd(20)} ${`${ratio}×`.padStart(7)}  ${ours} ${unit} against ${peer} for ${peerName}${spread}`;
    (values.json ? console.error : console.log)(ratio === null ? `${name.padEnd(29)} ${ours} ${unit}` : line);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
if (results.length === 0) usage(`The suite "${suite}" has no such row.`);
if (values.json) console.log(JSON.stringify(results, null, 2));
