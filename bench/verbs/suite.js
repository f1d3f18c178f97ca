import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { memo } from '../support/memo.js';
import { rounded } from '../support/statistics.js';
import { COMMAND_LINE } from './command-line.js';
import { timeVerb } from './command.js';
import { writeGame } from './projects.js';
import { timeTools, TOOLS } from './tools.js';

const LARGE = 10;

/** The projects of one size, each made and cooked when a row first wants it. */
function benchOf(scratch, scale, smallest) {
  const folder = join(scratch, `scale-${scale}`);
  mkdirSync(folder);
  const once = memo();
  const cooked = (name, options) => () =>
    once(name, async () => {
      const root = join(folder, name);
      // The other game's cache spares a cold cook.
      if (options)
        cpSync(join((await bench.game()).root, '.tickwright/cache'), join(root, '.tickwright/cache'), {
          recursive: true,
        });
      const counts = await writeGame(root, scale, options);
      await timeVerb(root, ['cook'], () => undefined);
      return { root, ...counts };
    });
  const bench = {
    folder,
    scale,
    once,
    game: cooked('game'),
    onlineGame: cooked('online', { isOnline: true }),
  };
  return Object.assign(bench, { smallest: smallest ?? bench });
}

function rowOf(name, small, large) {
  const sideOf = ({ ms, cpu, ticks }) => ({ ms: rounded(ms), cpu: rounded(cpu), ticks });
  return {
    name,
    small: sideOf(small),
    large: sideOf(large),
    growth: rounded(large.ms / small.ms),
    cpuGrowth: rounded(large.cpu / small.cpu),
  };
}

export async function* rows({ scratch, wanted }) {
  const small = benchOf(scratch, 1);
  const large = benchOf(scratch, LARGE, small);
  for (const [name, measure] of Object.entries(COMMAND_LINE))
    if (wanted(name)) yield rowOf(name, await measure(small), await measure(large));

  const names = ['mcp-start', ...Object.keys(TOOLS)].filter(wanted);
  if (names.length === 0) return;
  const [few, many] = [
    await timeTools(await small.game(), wanted),
    await timeTools(await large.game(), wanted),
  ];
  for (const name of names) yield rowOf(name, few[name], many[name]);
}

export function describe({ name, small, large, growth, cpuGrowth }) {
  const pair = (unit, by) =>
    `${String(small[unit]).padStart(6)} →${String(large[unit]).padStart(6)} ms ${`${by}×`.padStart(6)}`;
  const ticks = small.ticks === undefined ? '' : `; ${small.ticks} → ${large.ticks} ticks`;
  return `${name.padEnd(19)}${pair('ms', growth)}   CPU${pair('cpu', cpuGrowth)}${ticks}`;
}
