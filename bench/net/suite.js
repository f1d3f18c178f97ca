import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildOurs, takeTurns } from '../support/sides.js';
import { median, row } from '../support/statistics.js';
import { rows as capacity } from './capacity.js';

const PEER = join(import.meta.dirname, 'peer.js');
const LAYOUTS = ['8-bit quaternions', 'smallest three'];

const print = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 1 << 28 });
const least = (results) => results.toSorted((a, b) => a.value - b.value)[0];

/** Against the peer's layout with the fewest bytes, which ours must match in precision. */
function bytesRow(name, ourFile, workload) {
  const ours = JSON.parse(print(ourFile, 'bytes', workload));
  const peer = least(JSON.parse(print(PEER, 'bytes', workload)));
  // Both round positions to the same step, so their worst errors differ only by chance.
  if (ours.errors.position > 1.02 * peer.errors.position || ours.errors.rotation > peer.errors.rotation)
    throw new Error(
      `In ${name}, our errors are ${JSON.stringify(ours.errors)}, and the peer's ${JSON.stringify(peer.errors)}.`,
    );
  return row(name, 'bytes', ours.value, peer.value, `@colyseus/schema, ${peer.layout}`);
}

/** Against the peer's quickest layout. */
function encodeRow(name, ourFile, viewSize) {
  const args = ['encode', 'flock:1', String(viewSize)];
  const [ours, ...peers] = takeTurns([
    [ourFile, ...args],
    ...LAYOUTS.map((layout) => [PEER, ...args, layout]),
  ]);
  const middle = (rounds) => median(rounds.flat().map(({ value }) => value));
  const peer = least(peers.map((rounds, i) => ({ layout: LAYOUTS[i], value: middle(rounds) })));
  return row(name, 'ms', middle(ours), peer.value, `@colyseus/schema, ${peer.layout}`);
}

export async function* rows(options) {
  const { scratch, wanted } = options;
  const ourFile = await buildOurs(join(import.meta.dirname, 'ours.js'), scratch);
  if (wanted('bytes')) yield bytesRow('bytes', ourFile, 'flock:1');
  if (wanted('bytes-sparse')) yield bytesRow('bytes-sparse', ourFile, 'flock:10');
  if (wanted('bytes-physics')) {
    const pile = join(scratch, 'pile.json');
    writeFileSync(pile, print(ourFile, 'pile'));
    yield bytesRow('bytes-physics', ourFile, pile);
  }
  if (wanted('encode')) yield encodeRow('encode', ourFile, 200);
  if (wanted('encode-all')) yield encodeRow('encode-all', ourFile, 1000);
  if (wanted('capacity')) yield* capacity(options);
}
