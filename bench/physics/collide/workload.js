import { median } from '../../support/statistics.js';

// 5,000 boxes and circles, 8 to 16 pixels across, bounce off each other and the walls of a square that they cover a sixth of.
export const SIDE = 2000;
export const DT = 1 / 60;
const COUNT = 5000;
const COLUMNS = 71;
const WARM_TICKS = 120;
const TIMED_TICKS = 240;

/** Each has its centre, its size, its velocity and whether it is round. None overlaps another. */
function shapes() {
  let seed = 1;
  const between = (low, high) => low + ((high - low) * (seed = (seed * 16807) % 2147483647)) / 2147483647;
  const place = (index) => ((index + 0.5) * SIDE) / COLUMNS + between(-5, 5);
  return Array.from({ length: COUNT }, (_, i) => ({
    x: place(i % COLUMNS),
    y: place(Math.floor(i / COLUMNS)),
    size: 2 * Math.round(between(4, 8)),
    vx: between(-100, 100),
    vy: between(-100, 100),
    round: i % 2 === 0,
  }));
}

/** Prints a subject's median tick, once its result has been checked. A subject gives `step` and `centers`. */
export async function main(subjects) {
  const start = shapes();
  const { step, centers } = await subjects[process.argv[2]](start);
  const times = Array.from({ length: WARM_TICKS + TIMED_TICKS }, () => {
    const before = performance.now();
    step();
    return performance.now() - before;
  });
  const end = centers().map((center, i) => ({ ...start[i], ...center }));
  const result = {
    outside: end.filter(({ x, y }) => !(x > 0 && x < SIDE && y > 0 && y < SIDE)).length,
    sunk: sunkPairs(end),
    travelled: median(end.map(({ x, y }, i) => Math.hypot(x - start[i].x, y - start[i].y))),
  };
  // With no collisions, hundreds of pairs would be sunk, and the median shape would be over 300 pixels from its start.
  if (result.outside > 0 || result.sunk > 25 || result.travelled < 30 || result.travelled > 250)
    throw new Error(`The shapes didn't collide as they should: ${JSON.stringify(result)}`);
  console.log(JSON.stringify({ ms: median(times.slice(WARM_TICKS)), ...result }));
}

/** How many pairs have inscribed circles that overlap by more than three pixels. */
function sunkPairs(all) {
  const sorted = all.toSorted((a, b) => a.x - b.x);
  let count = 0;
  sorted.forEach((a, i) => {
    for (let k = i + 1, b; (b = sorted[k]) && b.x - a.x < 16; k++)
      if (Math.hypot(a.x - b.x, a.y - b.y) < (a.size + b.size) / 2 - 3) count++;
  });
  return count;
}
