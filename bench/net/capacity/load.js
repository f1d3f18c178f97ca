// Fills a server a room at a time until it needs a whole core, and prints what each crowd cost it, by its own metrics.
import { setTimeout as sleep } from 'node:timers/promises';
import { atFixedRate } from '../../../dist/platform/clock/fixed-rate.js';
import { systemClock } from '../../../dist/platform/clock/clock.js';
import { loadProject } from '../../../dist/tools/build/load/load-project.js';
import { joinBlind } from './blind-client.js';

const [STEP, MOST] = [16, 256];
const [WARM_MS, MEASURED_MS] = [8000, 10_000];
const [sample, url] = process.argv.slice(2);
const project = await loadProject(sample);

async function readMetrics() {
  const lines = (await (await fetch(new URL('metrics', url))).text()).split('\n');
  const pairs = lines.map((line) => line.replace(/^tickwright_/, '').split(' '));
  return {
    ...Object.fromEntries(pairs.map(([name, value]) => [name, Number(value)])),
    ms: performance.now(),
  };
}

async function measure(players) {
  const before = await readMetrics();
  await sleep(MEASURED_MS);
  const after = await readMetrics();
  if (after['links{kind="datagram"}'] !== players) throw new Error('Not every player is on datagrams.');
  const perSecond = (name) => (1000 * (after[name] - before[name])) / (after.ms - before.ms);
  const stage = {
    players,
    cores: perSecond('process_cpu_seconds_total'),
    inTicks: perSecond('tick_seconds_sum'),
    ticksPerSecond: perSecond('tick_seconds_count'),
    starved: perSecond('starved_inputs_total') / perSecond('inputs_total'),
    bytesPerPlayer: perSecond('sent_bytes_total') / players,
    packetsIn: perSecond('received_packets_total') / players,
    packetsOut: perSecond('sent_packets_total') / players,
  };
  const keptUp = stage.ticksPerSecond > 0.99 * project.tickRate && stage.packetsIn > 0.9 * project.tickRate;
  return { ...stage, isSmooth: keptUp && stage.starved < 0.02 && stage.cores <= 1 };
}

// Real players' packets don't all arrive together, so the crowd is spread over the tick.
const groups = [[], [], [], []];
let turn = 0;
atFixedRate(systemClock, { rate: groups.length * project.tickRate, maxCatchUp: groups.length }, () => {
  for (const frame of groups[turn++ % groups.length]) frame(performance.now());
});

const stages = [];
for (let players = 0; players < MOST;) {
  for (let nth = 0; nth < STEP; nth++, players++)
    groups[players % groups.length].push(await joinBlind(project, url, players));
  await sleep(WARM_MS);
  stages.push(await measure(players));
  const { isSmooth, cores } = stages.at(-1);
  if (!isSmooth || (cores * (players + STEP)) / players > 1.1) break;
}
process.stdout.write(JSON.stringify(stages), () => process.exit());
