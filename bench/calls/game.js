import { readFileSync } from 'node:fs';
import { rules, spawnPrefab, system } from '../../dist/index.js';
import { simulate } from '../../dist/tools/testing/index.js';
import { view } from '../../dist/view.js';

let content;

/** Takes the file that `cookContent` wrote. */
export function useContent(file) {
  content = JSON.parse(readFileSync(file, 'utf8'));
}

export const range = (length, make) => Array.from({ length }, (_, at) => make(at));

/** The place of the `at`th of `count` things in a square, `gap` apart. */
export function inSquare(at, count, gap) {
  const side = Math.ceil(Math.sqrt(count));
  return { x: (at % side) * gap, y: Math.floor(at / side) * gap };
}

/**
 * Starts a game with the suite's content. Its `act(work, ticks)` runs `work(tick)` as the first system of each of
 * those ticks, and gives the last result. With `features` it has a view, and `frame`.
 */
export async function start({ systems = [], ...definition } = {}, { features, ...options } = {}) {
  let work, result, frame;
  const acting = system('act', (tick) => void (result = work?.(tick)));
  const project = {
    ...content,
    spawnPrefab,
    rules: rules({ ...definition, systems: [acting, ...systems] }),
    view: async () => view({ features, start: (given) => (frame = given) }),
  };
  const game = await simulate(project, { ...options, view: !!features });
  const act = (given, ticks = 1) => {
    work = given;
    game.step(ticks);
    work = undefined;
    return result;
  };
  return Object.assign(game, { act, frame });
}
