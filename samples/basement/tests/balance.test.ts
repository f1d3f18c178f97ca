import { simulate } from 'tickwright/testing';
import { expect, test } from 'vitest';
import project from '#project';
import { Clock } from '../rules/story/index.ts';
import { careful, idle, play, reckless } from './players/index.ts';

/** `BASEMENT_SEEDS=200` makes this the full sweep, which prints its figures. */
const SEEDS = Number(process.env.BASEMENT_SEEDS ?? 2);

test.for([
  { name: 'careful', player: careful, least: 0.8, most: 1 },
  { name: 'idle', player: idle, least: 0, most: 0 },
  { name: 'reckless', player: reckless, least: 0, most: 0.05 },
])(
  'the $name player wins as often as it should',
  { timeout: SEEDS * 15_000 },
  async ({ name, player, least, most }) => {
    const outcomes = { escaped: 0, contained: 0, 'host-lost': 0 };
    const lengths: number[] = [];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const game = await simulate(project, { seed });
      const outcome = play(game, player);
      outcomes[outcome]++;
      const minutes = Math.round(game.get(Clock).ticks / project.tickRate / 60);
      lengths.push(minutes);
      game.dispose();
    }
    lengths.sort((a, b) => a - b);
    const minutes = { least: lengths[0], median: lengths[SEEDS >> 1], most: lengths.at(-1) };
    if (process.env.BASEMENT_SEEDS) console.log(name, outcomes, minutes);
    expect(outcomes.escaped / SEEDS).toBeGreaterThanOrEqual(least);
    expect(outcomes.escaped / SEEDS).toBeLessThanOrEqual(most);
    if (player === careful) expect(minutes.median).toBeGreaterThanOrEqual(20);
    expect(minutes.median).toBeLessThanOrEqual(40);
  },
);
