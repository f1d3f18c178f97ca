import { join } from 'node:path';
import { buildOurs, takeTurns } from '../support/sides.js';
import { mean, median, row } from '../support/statistics.js';
import { GRIDS } from './pathfinding/workload.js';

const KINDS = Object.keys(GRIDS);
const PEERS = join(import.meta.dirname, 'pathfinding/peers.js');
const L1 = 'l1-path-finder';
const PATH_FINDING = ['PathFinding.js', 'PathFinding.js jump points'];

/** For grids that change too often to prepare: name, neighbours, and the peers, of which the fastest counts. */
const UNPREPARED = [
  ['pathfinding-unprepared', 4, ['easystarjs', ...PATH_FINDING]],
  ['pathfinding-diagonal', 8, PATH_FINDING],
];

// The grids' times are a hundredfold apart, and each should count the same.
const overall = (grids, phase) => Math.exp(mean(grids.map((grid) => Math.log(grid[phase]))));

/** Each side's times on each grid, once its paths have been found as short as the first side's. */
function race(sides, neighbors, trips) {
  const results = takeTurns(sides.map((side) => [...side, neighbors, trips, ...KINDS].map(String)));
  return results.map((rounds, side) =>
    KINDS.map((kind, grid) => {
      const ours = results[0][0][grid].lengths;
      if (rounds[0][grid].lengths.some((length, trip) => Math.abs(length - ours[trip]) > 1e-3))
        throw new Error(`${sides[side][1]} found a path of another length on the ${kind} grid`);
      const timeOf = (phase) => median(rounds.map((round) => round[grid][phase]));
      return { prepare: timeOf('prepare'), search: timeOf('search') };
    }),
  );
}

export async function* rows({ scratch, wanted }) {
  const file = await buildOurs(join(import.meta.dirname, 'pathfinding/ours.js'), scratch);
  if (wanted('pathfinding')) {
    const [ours, peer] = race(
      [
        [file, 'prepared'],
        [PEERS, L1],
      ],
      4,
      200,
    );
    yield row('pathfinding', 'ms', overall(ours, 'search'), overall(peer, 'search'), L1);
    for (const [grid, kind] of KINDS.entries())
      yield row(`pathfinding-${kind}`, 'ms', ours[grid].search, peer[grid].search, L1);
    yield row('pathfinding-prepare', 'ms', overall(ours, 'prepare'), overall(peer, 'prepare'), L1);
  }
  for (const [name, neighbors, peers] of UNPREPARED.filter(([one]) => wanted(one))) {
    const sides = [[file, 'plain'], ...peers.map((peer) => [PEERS, peer])];
    const [ours, ...others] = race(sides, neighbors, 12);
    const best = KINDS.map((_, grid) => ({ search: Math.min(...others.map((other) => other[grid].search)) }));
    yield row(name, 'ms', overall(ours, 'search'), overall(best, 'search'), peers.join(' or '));
  }
}
