// 1,000 unit boxes, which never sleep, drop in staggered layers into a walled pit.
import { median } from '../../support/statistics.js';

export const COUNT = 1000;
const SETTLING = 60;
const TIMED = 240;

/** Each box is `{ at, size }`, with three numbers for each. */
export function pileOf(axes) {
  const [across, deep] = axes === 3 ? [10, 10] : [50, 1];
  const reach = across * 0.6 + 1.5;
  const walls = [{ at: [0, -1, 0], size: [2 * reach + 4, 2, 2 * reach + 4] }];
  for (const side of [-reach, reach]) {
    walls.push({ at: [side, 20, 0], size: [1, 40, 2 * reach] });
    if (axes === 3) walls.push({ at: [0, 20, side], size: [2 * reach, 40, 1] });
  }
  let seed = 1;
  const jitter = () => ((seed = (seed * 16807) % 2147483647) / 2147483647 - 0.5) * 0.15;
  const boxes = Array.from({ length: COUNT }, (_, nth) => {
    const layer = Math.floor(nth / (across * deep));
    const place = (index, of) => (index - of / 2) * 1.2 + 0.35 + (layer % 2) * 0.5 + jitter();
    const x = place(nth % across, across);
    const z = axes === 3 ? place(Math.floor(nth / across) % deep, deep) : 0;
    return { at: [x, 0.6 + layer * 1.15, z], size: [1, 1, 1] };
  });
  return { walls, boxes };
}

/** Prints the median time of a tick, and the heights that the boxes end at. */
export function measure({ step, heights }) {
  for (let tick = 0; tick < SETTLING; tick++) step();
  const times = Array.from({ length: TIMED }, () => {
    const start = performance.now();
    step();
    return performance.now() - start;
  });
  const all = heights();
  const mean = all.reduce((sum, y) => sum + y) / all.length;
  console.log(JSON.stringify({ ms: median(times), count: all.length, lowest: Math.min(...all), mean }));
}
