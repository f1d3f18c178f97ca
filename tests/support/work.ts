import { Session } from 'node:inspector/promises';
import { setFlagsFromString } from 'node:v8';

// Optimised code leaves out some counts, and when it arrives depends on how busy the machine is.
setFlagsFromString('--no-opt');
setFlagsFromString('--no-maglev');

// Complexity gates count the engine's executed blocks with V8's precise coverage, so they need no clock and
// no counters in the source. Only code compiled afterwards is counted: import this file before the engine.
const session = new Session();
session.connect();
await session.post('Profiler.enable');
await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

/** How many blocks of the engine's code `run` executes. Time inside built-ins such as `sort` is not seen. */
export async function workOf(run) {
  await session.post('Profiler.takePreciseCoverage');
  run();
  const { result } = await session.post('Profiler.takePreciseCoverage');
  const ranges = result
    .filter(({ url }) => url.includes('/src/'))
    .flatMap(({ functions }) => functions.flatMap((entry) => entry.ranges));
  const work = ranges.reduce((sum, { count }) => sum + count, 0);
  if (work === 0) throw new Error('No engine code was counted');
  return work;
}

/** The factor by which work grows from `size` to four times that. `prepare(size)` returns what to count. */
export async function growthOf(size, prepare) {
  const small = await workOf(await prepare(size));
  return (await workOf(await prepare(size * 4))) / small;
}
