// Plays games at random for a long time, and fails unless their memory stays flat.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { gamesNamed } from './games.js';
import { installAndBuild } from './install.js';
import { ROOT } from './shell.js';
import { judge } from './soak/growth.js';

const USE =
  'Use: npm run soak -- [GAME…] [--ticks N] [--cpu-seconds N] [--command-gap N] [--browser] [--minutes N] [--fps N] [--seed S] [--verbose]';
const IN_BROWSER = ['linesweeper', 'arena'];
/** How much each gauge may grow. A page keeps its player's latest input, for a crash's replay. */
const ALLOWED = {
  headless: { kilobytes: 1000 },
  browser: { kilobytes: 2000, nodes: 200, listeners: 50, gpuObjects: 20 },
};

function readArguments() {
  const text = (fallback) => ({ type: 'string', default: fallback });
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ticks: text('200000'),
      'cpu-seconds': text('Infinity'),
      'command-gap': text('1'),
      minutes: text('20'),
      fps: text('10'),
      seed: text('1'),
      browser: { type: 'boolean' },
      verbose: { type: 'boolean' },
    },
  });
  const numbers = ['ticks', 'cpu-seconds', 'command-gap', 'minutes', 'fps'];
  const [ticks, cpuSeconds, commandGap, minutes, fps] = numbers.map((name) => {
    if (!(Number(values[name]) > 0)) throw new Error(`--${name} takes a number above 0.`);
    return Number(values[name]);
  });
  const games = gamesNamed(values.browser && positionals.length === 0 ? IN_BROWSER : positionals);
  return { ...values, ticks, cpuSeconds, commandGap, minutes, fps, games };
}

async function soakHeadless(folder, { ticks, cpuSeconds, commandGap, seed }, onReading) {
  const task = JSON.stringify({ folder, ticks, cpuSeconds, commandGap, seed });
  const flags = ['--expose-gc', '--conditions=production'];
  const child = spawn(process.execPath, [...flags, join(ROOT, 'scripts/soak/headless.js'), task], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  for await (const line of createInterface(child.stdout))
    if (line.startsWith('{"tick":')) onReading(JSON.parse(line));
  const [code] = await closed;
  return code === 0 ? [] : ['the game stopped'];
}

async function soak(folder, options) {
  const { browser, verbose } = options;
  const play = browser ? (await import('./soak/browser.js')).soakInBrowser : soakHeadless;
  const readings = [];
  const faults = await play(folder, options, (reading) => {
    readings.push(reading);
    if (verbose) console.log(`  ${basename(folder)} ${JSON.stringify(reading)}`);
  });
  const { gauges, problems } = judge(readings, ALLOWED[browser ? 'browser' : 'headless']);
  const { tick = 0, seconds = 0 } = readings.at(-1) ?? {};
  const stood = tick > 0 && tick === readings[readings.length >> 1].tick;
  problems.push(...faults, ...(stood || tick === 0 ? ['no tick ran in the second half'] : []));
  const changes = gauges.map(({ name, early, late }) => `, ${name} ${early} → ${late}`).join('');
  const length = `${tick} ticks in ${seconds.toFixed(0)} s${browser ? '' : ' of CPU'}`;
  console.log(`${problems.length > 0 ? 'FAILED' : 'ok    '} ${basename(folder)}: ${length}${changes}`);
  for (const problem of problems) console.log(`         ${problem}`);
  return problems.length === 0;
}

let options;
try {
  options = readArguments();
} catch (error) {
  console.error(`${error.message}\n${USE}`);
  process.exit(2);
}
installAndBuild();
for (const folder of options.games) if (!(await soak(folder, options))) process.exitCode = 1;
