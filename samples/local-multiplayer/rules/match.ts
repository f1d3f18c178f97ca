import { sequence, type StepList, type Steps, type Tick } from 'tickwright';
import { Cheese, restock } from './cheese.ts';
import { Controls, sendHome } from './mice.ts';
import { Mouse, Round } from './state.ts';

const COUNT_SECONDS = 5;
const RAID_SECONDS = 90;
/** Long enough that a last dash doesn't start the next raid. */
const RESULT_SECONDS = 2;

const hasRivals = (tick: Tick): boolean => tick.count([Mouse]) >= 2;

/** The whole course of play. Anyone may join or leave at any point, and it waits again if fewer than two are left. */
export const Match = sequence('Match', {}, (steps) => {
  const { repeat, call, until, race, wait } = steps;
  return repeat([
    call((tick) => (tick.write(Round).phase = 'waiting')),
    until(hasRivals),
    race(
      until((tick) => !hasRivals(tick)),
      repeat([
        call(layOut),
        countDown(steps, 'counting', COUNT_SECONDS),
        countDown(steps, 'raiding', RAID_SECONDS),
        call((tick) => (tick.write(Round).phase = 'over')),
        wait(RESULT_SECONDS),
        until((tick) => tick.players.some((player) => tick.input(Controls, player).dash.pressed)),
      ]),
    ),
  ]);
});

function countDown({ call, repeat, wait }: Steps, phase: 'counting' | 'raiding', seconds: number): StepList {
  return [
    call((tick) => Object.assign(tick.write(Round), { phase, seconds })),
    repeat((tick) => tick.get(Round).seconds > 0, [wait(1), call((tick) => tick.write(Round).seconds--)]),
  ];
}

function layOut(tick: Tick): void {
  for (const wedge of tick.all([Cheese])) restock(tick, wedge);
  for (const mouse of tick.all([Mouse])) {
    sendHome(tick, mouse);
    tick.write(mouse, Mouse).stored = 0;
  }
}
