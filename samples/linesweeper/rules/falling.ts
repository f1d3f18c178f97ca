// A piece's life, from the player's moves to the tick in which it locks.

import { system, type System, type Tick } from 'tickwright';
import { wants } from './controls.ts';
import { cellsOf, moved, turnsOf, type Placement } from './pieces.ts';
import { deal, end, enter } from './queue.ts';
import { spinOf } from './scoring.ts';
import { Dropped, Held, Locked, Piece, Queue, Round, Score, Shifted, Turned, Well } from './state.ts';
import { fits, HEIGHT, landingOf, markOf, WIDTH } from './well.ts';

export const LOCK_DELAY = 30;
export const MAX_RESETS = 15;

/** Speeds are in 3,600ths of a row a tick, so 60 is a row a second. */
const ROW = 3600;
const GRAVITY = [60, 76, 97, 127, 169, 229, 316, 445, 639, 935, 1400, 2125, 3300, 5260, 8500];
const LOWERING = ROW / 2;

/** Any of these systems may end the phase, so each asks again. */
function whileFalling(name: string, run: (tick: Tick) => void): System {
  return system(name, (tick) => {
    if (tick.get(Round).phase === 'falling') run(tick);
  });
}

const hold = whileFalling('hold', (tick) => {
  const { held, mayHold } = tick.get(Queue);
  if (!wants(tick, 'hold') || !mayHold) return;
  Object.assign(tick.write(Queue), { held: tick.get(Piece).kind, mayHold: false });
  tick.emit(Held);
  if (held) enter(tick, held);
  else deal(tick);
});

const turn = whileFalling('turn', (tick) => {
  if (wants(tick, 'turnRight') === wants(tick, 'turnLeft')) return;
  const { grid } = tick.get(Well);
  const places = turnsOf(tick.get(Piece), wants(tick, 'turnRight') ? 1 : -1);
  const kick = places.findIndex((place) => fits(grid, place));
  if (kick < 0) return;
  steer(tick, places[kick]!, kick);
  tick.emit(Turned, { spin: spinOf(grid, tick.get(Piece)) });
});

const shift = whileFalling('shift', (tick) => {
  if (wants(tick, 'left') === wants(tick, 'right')) return;
  const place = moved(tick.get(Piece), wants(tick, 'left') ? -1 : 1, 0);
  if (!fits(tick.get(Well).grid, place)) return;
  steer(tick, place, null);
  tick.emit(Shifted, { x: place.x });
});

const drop = whileFalling('drop', (tick) => {
  if (!wants(tick, 'drop')) return;
  const rows = descend(tick, Infinity);
  tick.write(Score).points += 2 * rows;
  tick.emit(Dropped, { piece: moved(tick.get(Piece), 0, 0), rows });
  lock(tick);
});

const fall = whileFalling('fall', (tick) => {
  const piece = tick.write(Piece);
  const lowering = wants(tick, 'lower');
  piece.fallen += Math.max(GRAVITY[tick.get(Score).level - 1]!, lowering ? LOWERING : 0);
  const rows = descend(tick, Math.floor(piece.fallen / ROW));
  piece.fallen %= ROW;
  if (lowering) tick.write(Score).points += rows;
});

const rest = whileFalling('rest', (tick) => {
  const piece = tick.write(Piece);
  // Only new depth gives the resets back, so kicking a piece upwards can't keep it alive for ever.
  const row = Math.min(...cellsOf(piece).map(([, y]) => y));
  if (row < piece.lowestRow) Object.assign(piece, { lowestRow: row, rested: 0, resets: 0 });
  if (fits(tick.get(Well).grid, moved(piece, 0, -1))) return;
  if (++piece.rested >= LOCK_DELAY) lock(tick);
});

export const falling = [hold, turn, shift, drop, fall, rest];

/** Takes the piece where the player asked. If it has begun to rest, that buys it time. */
function steer(tick: Tick, place: Placement, kick: number | null): void {
  const piece = Object.assign(tick.write(Piece), place, { kick });
  if (piece.rested === 0 || piece.resets === MAX_RESETS) return;
  piece.rested = 0;
  piece.resets++;
}

/** Returns how many rows it could fall. */
function descend(tick: Tick, most: number): number {
  if (most === 0) return 0;
  const piece = tick.write(Piece);
  const rows = Math.min(most, piece.y - landingOf(tick.get(Well).grid, piece).y);
  if (rows > 0) Object.assign(piece, { y: piece.y - rows, kick: null });
  return rows;
}

function lock(tick: Tick): void {
  const piece = tick.get(Piece);
  const well = tick.write(Well);
  const cells = cellsOf(piece);
  const spin = spinOf(well.grid, piece);
  const mark = markOf(piece.kind, well.pieces++);
  for (const [x, y] of cells) well.grid[y * WIDTH + x] = mark;
  tick.write(Queue).mayHold = true;
  tick.write(Round).phase = 'sweeping';
  tick.emit(Locked, { piece: moved(piece, 0, 0), spin });
  if (cells.every(([, y]) => y >= HEIGHT)) end(tick, 'lost');
}
