import { join } from 'node:path';
import { buildOurs, takeTurns } from '../support/sides.js';
import { median, row } from '../support/statistics.js';

const PEER_NAMES = { phaser: 'Phaser Arcade', check2d: 'check2d' };
/** Each row's subject: colliders as they come, which send their contacts' events, or quiet ones. */
const OURS = { 'collide-2d': 'reporting', 'collide-2d-quiet': 'quiet' };

export async function* rows({ scratch, wanted, peers }) {
  const names = Object.keys(OURS).filter((name) => wanted(name));
  const rivals = peers ? Object.keys(PEER_NAMES) : [];
  const ours = await buildOurs(join(import.meta.dirname, 'collide/ours.js'), scratch);
  const times = takeTurns([
    ...names.map((name) => [ours, OURS[name]]),
    ...rivals.map((rival) => [join(import.meta.dirname, 'collide/peers.js'), rival]),
  ]).map((rounds) => median(rounds.map(({ ms }) => ms)));
  const theirs = times.slice(names.length);
  const best = theirs.indexOf(Math.min(...theirs));
  for (const [i, name] of names.entries())
    yield row(name, 'ms', times[i], theirs[best], PEER_NAMES[rivals[best]]);
}
