// How a round begins, and what happens between its pieces.

import { command, integer, on, system, type Tick } from 'tickwright';
import { Moves } from './controls.ts';
import { deal, end, refill } from './queue.ts';
import { levelAfter } from './scoring.ts';
import { Began, Counted, LAST_LEVEL, Queue, Round, Score, Scored, Settled, Tape, Well } from './state.ts';
import { fullRows, removeFullRows } from './well.ts';

const BEAT = 30;
export const COUNT_TICKS = 3 * BEAT;
export const SWEEP_TICKS = 22;

export const Play = command('play', { level: integer(1, { min: 1, max: LAST_LEVEL }) }, (tick, { level }) => {
  tick.reset(Tape);
  Object.assign(tick.write(Tape), { seed: tick.random.integer(0, 2 ** 30), firstLevel: level });
  begin(tick, { watching: false });
});

export const Watch = command('watch', {}, (tick) => {
  if (!tick.get(Tape).complete) return 'nothing-to-watch';
  tick.write(Tape).position = 0;
  begin(tick, { watching: true });
  return undefined;
});

function begin(tick: Tick, { watching }: { watching: boolean }): void {
  for (const part of [Round, Well, Queue, Score, Moves]) tick.reset(part);
  Object.assign(tick.write(Round), { phase: 'counting', wait: COUNT_TICKS, watching });
  tick.write(Score).level = tick.get(Tape).firstLevel;
  refill(tick);
  tick.emit(Began);
  tick.resume('round');
}

export const count = system('count', (tick) => {
  const round = tick.write(Round);
  round.age++;
  if (round.phase !== 'counting') return;
  if (round.wait % BEAT === 0) tick.emit(Counted, { left: round.wait / BEAT });
  if (round.wait === 0) deal(tick);
  else round.wait--;
});

/** Full rows stay for a moment, while the beam crosses them. */
export const linger = on('linger', Scored, (tick, { rows }) => {
  if (rows.length > 0) tick.write(Round).wait = SWEEP_TICKS;
});

export const sweep = system('sweep', (tick) => {
  const round = tick.write(Round);
  if (round.phase !== 'sweeping') return;
  if (round.wait > 0) return void round.wait--;
  const rows = fullRows(tick.get(Well).grid);
  if (rows.length > 0) {
    removeFullRows(tick.write(Well).grid);
    tick.emit(Settled, { rows });
  }
  if (levelAfter(tick.get(Tape).firstLevel, tick.get(Score).lines) > LAST_LEVEL) end(tick, 'won');
  else deal(tick);
});
