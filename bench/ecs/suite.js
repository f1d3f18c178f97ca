import { join } from 'node:path';
import { buildOurs, takeTurns } from '../support/sides.js';
import { median, row } from '../support/statistics.js';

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
  const ourFile = await buildOurs(join(import.meta.dirname, 'ours.js'), scratch);
  const peerFile = join(import.meta.dirname, 'peers.js');
  for (const [name, workload, ours, peers] of ROWS.filter(([name]) => wanted(name))) {
    const sides = [[ourFile, ours], ...peers.map((peer) => [peerFile, peer])];
    const [ourMs, ...peerMs] = takeTurns(sides.map((args) => [...args, workload])).map((times) =>
      median(times),
    );
    const best = Math.min(...peerMs);
    yield row(name, 'ms', ourMs, best, PEER_NAMES[peers[peerMs.indexOf(best)]]);
  }
}
