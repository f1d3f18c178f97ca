// How many players of samples/arena one core carries: a real server, with real datagram clients in another process.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { row, rounded } from '../support/statistics.js';

const ROOT = join(import.meta.dirname, '../..');
const SAMPLE = join(ROOT, 'samples/arena');

export async function* rows({ scratch }) {
  // It records, as a server does by default.
  const flags = [
    '--port',
    '0',
    '--recordings',
    join(scratch, 'recordings'),
    '--log-level',
    'error',
    '--json',
  ];
  const server = spawn(process.execPath, [join(ROOT, 'bin/tickwright.js'), 'serve', SAMPLE, ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'exit');
  try {
    const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), ended]);
    const { url } = JSON.parse(line);
    if (!url) throw new Error(`The server didn't start: ${line}`);
    const load = ['--conditions=production', join(import.meta.dirname, 'capacity/load.js'), SAMPLE, url];
    const stages = JSON.parse((await promisify(execFile)(process.execPath, load)).stdout);
    const best = stages.findLast(({ isSmooth }) => isSmooth);
    if (!best)
      throw new Error(`No crowd was carried smoothly. Is the machine busy? ${JSON.stringify(stages)}`);
    const unit = `players (${best.players} took ${rounded(100 * best.cores)}% of a core)`;
    yield row('capacity', unit, Math.floor(best.players / best.cores), undefined, undefined, { stages });
  } finally {
    server.kill('SIGINT');
    await ended;
  }
}
