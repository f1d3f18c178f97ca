import {
  integer,
  oneOf,
  resource,
  sequence,
  write,
  type Entity,
  type Tick,
  type WorldReader,
} from 'tickwright';
import { Contender, Respawning } from './contenders.ts';
import { Fighter } from './fighters.ts';

export const KILLS_TO_WIN = 20;
const ROUND_SECONDS = 180;
const RESULT_SECONDS = 8;

export const Round = resource('Round', {
  phase: oneOf(['fighting', 'over']),
  /** Whole seconds that are left of the phase. */
  seconds: integer(),
  /** Bots bring the number of contenders up to this. */
  crowd: integer(),
});

/** The best first. */
export function ranking(world: WorldReader): Entity[] {
  const scoreOf = (one: Entity) => world.get(one, Contender);
  return world
    .all([Contender])
    .toSorted((a, b) => scoreOf(b).kills - scoreOf(a).kills || scoreOf(a).deaths - scoreOf(b).deaths);
}

const isWon = (tick: Tick) =>
  tick.all([Contender]).some((one) => tick.get(one, Contender).kills >= KILLS_TO_WIN);

function startAgain(tick: Tick) {
  tick.despawnAll([Fighter]);
  tick.each([write(Contender)], (score, contender) => {
    score.kills = score.deaths = 0;
    tick.add(contender, Respawning({ seconds: 0.5 }));
  });
}

export const Match = sequence('Match', {}, ({ repeat, call, until, race, wait }) => {
  const countDown = (phase: 'fighting' | 'over', seconds: number) => [
    call((tick) => Object.assign(tick.write(Round), { phase, seconds })),
    repeat((tick) => tick.get(Round).seconds > 0, [wait(1), call((tick) => tick.write(Round).seconds--)]),
  ];
  return repeat([
    race(countDown('fighting', ROUND_SECONDS), until(isWon)),
    countDown('over', RESULT_SECONDS),
    call(startAgain),
  ]);
});
