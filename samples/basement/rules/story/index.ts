// Time, the message log and the ending. Every other part stands on these, and they stand on none.

export {
  advanceClock,
  Clock,
  clockText,
  DAY,
  daysPlayed,
  every,
  HOUR,
  now,
  TICKS_A_MINUTE,
} from './clock.ts';
export { endGame, Ending, EPILOGUES, isOver, refuseIfOver, SetPaused, TIME, type Outcome } from './ending.ts';
export { Said, say, type Tone } from './log.ts';
