import { on, type Reading } from 'tickwright';
import { locate } from './pieces.ts';
import { LAST_LEVEL, LevelledUp, Locked, Score, Scored, Tape, Well, type Piece } from './state.ts';
import { fullRows, isFilled, stackHeight, type Grid } from './well.ts';

export const LINES_A_LEVEL = 10;

/** By the number of lines. All points but a drop's are multiplied by the level. */
const POINTS = { none: [0, 100, 300, 500, 800], mini: [100, 200, 400], full: [400, 800, 1200, 1600] };
const COMBO_POINTS = 50;
const CLEAN_SWEEP_POINTS = 2000;
const FARTHEST_KICK = 4;

/**
 * A T has spun if it last turned, and three of the corners round its pivot are filled. It is a mini spin
 * unless both corners beside its point are among them, or it took the farthest kick.
 */
export function spinOf(grid: Grid, piece: Reading<typeof Piece>): keyof typeof POINTS {
  if (piece.kind !== 'T' || piece.kick === null) return 'none';
  const corners = (y: number): number => [-1, 1].filter((x) => isFilled(grid, locate(piece, [x, y]))).length;
  if (corners(1) + corners(-1) < 3) return 'none';
  return corners(1) === 2 || piece.kick === FARTHEST_KICK ? 'full' : 'mini';
}

/** It passes the last level when the round is won. */
export const levelAfter = (firstLevel: number, lines: number): number =>
  firstLevel + Math.floor(lines / LINES_A_LEVEL);

export const award = on('award', Locked, (tick, locked) => {
  const { grid } = tick.get(Well);
  const score = tick.write(Score);
  const rows = fullRows(grid);
  const lines = rows.length;
  const spin = locked.spin === 'mini' && lines === 3 ? 'full' : locked.spin;
  score.run = lines > 0 ? score.run + 1 : 0;
  if (lines === 0 && spin === 'none') return;

  if (lines > 0) score.hardRun = lines === 4 || spin !== 'none' ? score.hardRun + 1 : 0;
  const backToBack = lines > 0 && score.hardRun > 1;
  const combo = Math.max(score.run - 1, 0);
  const cleanSweep = stackHeight(grid) === lines;
  const base = (POINTS[spin][lines]! * (backToBack ? 3 : 2)) / 2;
  const points = (base + combo * COMBO_POINTS + (cleanSweep ? CLEAN_SWEEP_POINTS : 0)) * score.level;
  tick.emit(Scored, { rows, spin, combo, backToBack, cleanSweep, points });

  score.points += points;
  score.lines += lines;
  score.bestCombo = Math.max(score.bestCombo, combo);
  if (lines === 4) score.fours++;
  if (spin !== 'none') score.spins++;
  const level = Math.min(levelAfter(tick.get(Tape).firstLevel, score.lines), LAST_LEVEL);
  if (level > score.level) tick.emit(LevelledUp, { level });
  score.level = level;
});
