import { join } from 'node:path';
import { buildOurs, takeTurns } from '../support/sides.js';
import { median, row } from '../support/statistics.js';
import { COUNT } from './rigid/workload.js';

const script = (name) => join(import.meta.dirname, 'rigid', name);

/** For each dimension: its rows, each with its peer's name and script. */
const ROWS = {
  2: [
    ['rigid-2d', 'Matter', 'matter.js'],
    ['overhead', "Rapier's step alone", 'rapier.js'],
  ],
  3: [
    ['rigid-3d', 'Babylon.js with Havok', 'havok.js'],
    ['overhead-3d', "Rapier's step alone", 'rapier.js'],
  ],
};

export async function* rows({ scratch, wanted }) {
  const ours = await buildOurs(script('ours.js'), scratch);
  for (const [axes, all] of Object.entries(ROWS)) {
    const chosen = all.filter(([name]) => wanted(name));
    if (chosen.length === 0) continue;
    const [own, ...peers] = takeTurns(
      [ours, ...chosen.map(([, , file]) => script(file))].map((file) => [file, axes]),
    );
    for (const [nth, [name, peerName]] of chosen.entries()) {
      check(name, own[0], peers[nth][0]);
      yield row(name, 'ms', timeOf(own), timeOf(peers[nth]), peerName);
    }
  }
}

const timeOf = (rounds) => median(rounds.map(({ ms }) => ms));

/** Piles are chaotic, so each need only have all its boxes above the floor, in a heap about as high as the other's. */
function check(name, ours, peer) {
  const isWhole = ({ count, lowest }) => count === COUNT && lowest > 0;
  if (!isWhole(ours) || !isWhole(peer) || Math.abs(ours.mean - peer.mean) > 0.15 * peer.mean)
    throw new Error(`The piles of ${name} differ: ${JSON.stringify({ ours, peer })}`);
}
