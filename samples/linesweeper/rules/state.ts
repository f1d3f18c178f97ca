// All that a round is, and all that it tells the view. Every number is an integer, and every time is in ticks.

import {
  blob,
  boolean,
  event,
  integer,
  list,
  oneOf,
  optional,
  resource,
  struct,
  type Reading,
} from 'tickwright';
import { KINDS } from './pieces.ts';
import { ROWS, WIDTH } from './well.ts';

export const LAST_LEVEL = 15;

const placement = { kind: oneOf(KINDS), x: integer(), y: integer(), turns: integer() };
const spin = oneOf(['none', 'mini', 'full']);

export const Round = resource('Round', {
  phase: oneOf(['none', 'counting', 'falling', 'sweeping', 'lost', 'won']),
  /** How long is left of the count, or of the sweep. */
  wait: integer(),
  age: integer(),
  /** Whether the moves come from the tape. */
  watching: boolean(),
});

export const Well = resource('Well', { grid: blob(Uint16Array, WIDTH * ROWS), pieces: integer() });

/** The falling piece. In any other phase it is the one that last fell. */
export const Piece = resource('Piece', {
  ...placement,
  /** How far it is towards the next row, in 3,600ths. */
  fallen: integer(),
  rested: integer(),
  resets: integer(),
  lowestRow: integer(),
  /** Which of a turn's places it last took, or null if it has moved since. */
  kick: optional(integer()),
});

export const Queue = resource('Queue', {
  next: list(oneOf(KINDS)),
  bags: integer(),
  held: optional(oneOf(KINDS)),
  mayHold: boolean(true),
});

export const Score = resource('Score', {
  points: integer(),
  lines: integer(),
  level: integer(1),
  /** How many pieces in a row have swept, and how many sweeps in a row were hard ones. */
  run: integer(),
  hardRun: integer(),
  fours: integer(),
  spins: integer(),
  bestCombo: integer(),
});

/** All that it takes to play the round again. */
export const Tape = resource('Tape', {
  seed: integer(),
  firstLevel: integer(1),
  changes: list(integer()),
  position: integer(),
  complete: boolean(),
});

export const Began = event('Began', {});
export const Counted = event('Counted', { left: integer() });
export const Shifted = event('Shifted', { x: integer() });
export const Turned = event('Turned', { spin });
export const Held = event('Held', {});
export const Dropped = event('Dropped', { piece: struct(placement), rows: integer() });
export const Locked = event('Locked', { piece: struct(placement), spin });
export const Scored = event('Scored', {
  rows: list(integer()),
  spin,
  combo: integer(),
  backToBack: boolean(),
  cleanSweep: boolean(),
  points: integer(),
});
export const Settled = event('Settled', { rows: list(integer()) });
export const LevelledUp = event('LevelledUp', { level: integer() });
export const Ended = event('Ended', { won: boolean() });

export const isUnderWay = ({ phase }: Reading<typeof Round>): boolean =>
  phase === 'counting' || phase === 'falling' || phase === 'sweeping';
