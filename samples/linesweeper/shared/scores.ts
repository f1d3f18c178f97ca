// The high scores, and how a round's time is written. Both views keep them alike.

import { integer, list, string, struct, type Frozen, type ValueOf } from 'tickwright';
import { COUNT_TICKS } from '../rules/round.ts';
import { LAST_LEVEL } from '../rules/state.ts';

export const NAME_LENGTH = 12;
const KEPT_SCORES = 10;

const name = string('', { maxLength: NAME_LENGTH });
const HighScore = struct({ name, points: integer(), lines: integer() });
export type HighScore = Frozen<ValueOf<typeof HighScore>>;

export const SCORE_FIELDS = {
  firstLevel: integer(1, { min: 1, max: LAST_LEVEL }),
  name,
  scores: list(HighScore),
};

/** Where a score would stand, from 0, and the table with it in. Undefined if it earns no place. */
export function placed(
  scores: readonly HighScore[],
  score: HighScore,
): { rank: number; scores: HighScore[] } | undefined {
  const rank = scores.filter(({ points }) => points >= score.points).length;
  if (rank >= KEPT_SCORES || score.points === 0) return undefined;
  return { rank, scores: scores.toSpliced(rank, 0, score).slice(0, KEPT_SCORES) };
}

export function signed(scores: readonly HighScore[], rank: number | undefined, name: string): HighScore[] {
  return scores.map((score, i) => (i === rank ? { ...score, name } : score));
}

/** Minutes and seconds of play, for a round of that many ticks. */
export function clock(age: number, tickRate: number): string {
  const seconds = Math.max(0, age - COUNT_TICKS) / tickRate;
  return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, '0')}`;
}
