import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { installBrowsers } from '../scripts/browsers.js';
import { install, installAndBuild } from '../scripts/install.js';
import { describeTiming } from './support/statistics.js';

const SUITES = [
  'ecs',
  'sprites',
  'meshes',
  'light',
  'ui',
  'content',
  'likeness',
  'maps',
  'physics',
  'net',
  'editor',
  'terminal',
  'worlds',
  'verbs',
  'calls',
];
const USAGE = `Usage: npm run -s bench -- ${SUITES.join('|')} [ROW...] [--json]
For sprites, meshes, light, ui and worlds:
  --ours           skips the peers
  --profile        skips them too, and lists the functions that take most of our frame
  --frames N       times that many frames
For editor, where a row of the growing jobs goes by its job, such as many or tiles:
  --profile        lists the functions that take most of each step of those
  --rounds N       does each job that many times, and gives the medians
For terminal:
  --ours           skips the peers
For calls, a ROW may also be a group: a file's name in bench/calls/groups/.
For meshes:
  --profile        with code-size, lists our code by module
  --pictures DIR   keeps each side's last picture there
For worlds:
  --pictures DIR   keeps each side's last picture there
For light:
  --pictures DIR   keeps each side's picture and its reference there
For likeness, which needs TICKWRIGHT_CORPUS:
  --pictures DIR   keeps our pictures, three.js's and their differences there
For maps, which needs TICKWRIGHT_CORPUS and Tiled's tmxrasterizer:
  --pictures DIR   keeps our pictures, Tiled's, their differences and contact sheets there`;

function usage(problem) {
  console.error(`${problem}\n${USAGE}`);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  strict: false,
  options: {
    json: { type: 'boolean' },
    ours: { type: 'boolean' },
    profile: { type: 'boolean' },
    frames: { type: 'string' },
    rounds: { type: 'string' },
    pictures: { type: 'string' },
  },
});
const [suite, ...names] = positionals;
if (!SUITES.includes(suite)) usage(suite ? `There is no suite "${suite}".` : 'Name a suite.');
const [frames, rounds] = ['frames', 'rounds'].map((option) => {
  if (values[option] === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(values[option])) usage(`--${option} takes a whole number from 1 up.`);
  return Number(values[option]);
});
if (values.pictures === true) usage('--pictures takes a folder.');
if (['likeness', 'maps'].includes(suite) && !process.env.TICKWRIGHT_CORPUS)
  usage('Set TICKWRIGHT_CORPUS to the folder that holds gltf/, hdr/, tiled/ and ldtk/.');

installAndBuild();
install('bench');
if (!['ecs', 'physics', 'net', 'terminal', 'calls'].includes(suite) && !(await installBrowsers()))
  process.exit(1);
const { rows, describe = describeTiming } = await import(`./${suite}/suite.js`);
const scratch = mkdtempSync(join(tmpdir(), 'tickwright-bench-'));
const results = [];
try {
  for await (const result of rows({
    scratch,
    names,
    wanted: (name) => names.length === 0 || names.includes(name),
    peers: !values.ours && !values.profile,
    profile: values.profile,
    pictures: values.pictures,
    frames,
    rounds,
  })) {
    results.push(result);
    (values.json ? console.error : console.log)(describe(result));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
if (results.length === 0) usage(`The suite "${suite}" has no such row.`);
if (values.json) console.log(JSON.stringify(results, null, 2));
if (results.some(({ failures }) => failures?.length > 0)) process.exitCode = 1;
