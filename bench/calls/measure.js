// Runs some of a group's cases at both sizes, and prints a line of JSON for each.
import { setImmediate } from 'node:timers/promises';
import { useContent } from './game.js';

/** A size is run three times, and then until it has taken this long or has been run this often. */
const [ENOUGH_MS, MOST_RUNS] = [150, 8];

const [content, group, ...names] = process.argv.slice(2);
useContent(content);
const cases = (await import(`./groups/${group}.js`)).default;

/** The milliseconds of what the case hands to `time`. */
async function once(run, size) {
  let ms = 0;
  await run(size, async function time(work) {
    const before = performance.now();
    const result = await work();
    ms += performance.now() - before;
    return result;
  });
  return ms;
}

async function leastOf(run, size) {
  let [least, spent] = [Infinity, 0];
  for (let runs = 0; runs < 3 || (runs < MOST_RUNS && spent < ENOUGH_MS); runs++) {
    // WebAssembly is optimised between turns of the event loop.
    await setImmediate();
    const ms = await once(run, size);
    least = Math.min(least, ms);
    spent += ms;
  }
  return least;
}

async function bothSizes({ run, size }) {
  // Each size has a turn after the other's, so that compiling neither flatters the growth nor swells it.
  const cold = await leastOf(run, size * 10);
  const small = await leastOf(run, size);
  return { small, large: Math.min(cold, await leastOf(run, size * 10)) };
}

for (const name of names) {
  const { size, of, idle = false } = cases[name];
  const times = await bothSizes(cases[name]).catch(({ stack }) => ({ failures: [stack] }));
  console.log(JSON.stringify({ name, unit: 'ms', size, of, idle, ...times }));
}
