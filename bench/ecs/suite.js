import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'vite';
import { tickwright } from '../../dist/vite.js';
import { median, row } from '../support/statistics.js';

const ROUNDS = 3;
const PEER_NAMES = { arrays: 'plain arrays', bitecs: 'bitECS', koota: 'koota', miniplex: 'miniplex' };

/** Name, workload, our subject, and the peers, of which the fastest counts. */
const ROWS = [
  ['iterate-columns', 'iterate', 'columns32', ['arrays']],
  ['iterate-fields', 'iterate', 'fields64', ['koota']],
  ['add-remove', 'addRemove', 'fields32', ['bitecs']],
  ['spawn-despawn', 'spawnDespawn', 'fields32', ['bitecs']],
  ['snapshot', 'snapshot', 'fields64', ['koota', 'miniplex']],
  ['iterate-accessors', 'iterate', 'accessors64', ['koota']],
  ['scattered-columns', 'scattered', 'columns32', ['bitecs']],
  ['scattered-fields', 'scattered', 'fields32', ['bitecs']],
];

export async function* rows({ scratch, wanted }) {
  // Built as a shipped game's rules are.
  await build({
    configFile: false,
    logLevel: 'warn',
    root: import.meta.dirname,
    plugins: [tickwright()],
    build: {
      outDir: scratch,
      minify: false,
      lib: { entry: 'ours.js', formats: ['es'], fileName: () => 'ours.mjs' },
    },
  });
  const [ourFile, peerFile] = [join(scratch, 'ours.mjs'), join(import.meta.dirname, 'peers.js')];
  for (const [name, workload, ours, peers] of ROWS.filter(([name]) => wanted(name))) {
    const sides = [[ourFile, ours], ...peers.map((peer) => [peerFile, peer])];
    // The sides take turns, so that a slow moment on the machine doesn't fall on one alone.
    const rounds = Array.from({ length: ROUNDS }, () =>
      sides.map((args) => Number(execFileSync(process.execPath, [...args, workload], { encoding: 'utf8' }))),
    );
    const [ourMs, ...peerMs] = sides.map((_, side) => median(rounds.map((round) => round[side])));
    const best = Math.min(...peerMs);
    yield row(name, 'ms', ourMs, best, PEER_NAMES[peers[peerMs.indexOf(best)]]);
  }
}
