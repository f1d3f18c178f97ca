import { Random, type Tick } from 'tickwright';
import { KINDS, moved, type Kind } from './pieces.ts';
import { Ended, Piece, Queue, Round, Tape, Well } from './state.ts';
import { fits, HEIGHT } from './well.ts';

/** How many of the coming pieces the player sees. */
export const PREVIEWS = 5;

/** Each bag has all seven. It comes from the round's own seed, so that a watched round is dealt the same. */
export function refill(tick: Tick): void {
  const queue = tick.write(Queue);
  if (queue.next.length > PREVIEWS) return;
  queue.next.push(...new Random(tick.get(Tape).seed + queue.bags++).shuffle([...KINDS]));
}

export function deal(tick: Tick): void {
  const kind = tick.write(Queue).next.shift()!;
  refill(tick);
  enter(tick, kind);
}

/** A piece enters just under the rim, or up to two rows higher. With no room there, the round is lost. */
export function enter(tick: Tick, kind: Kind): void {
  const start = { kind, x: 4, y: kind === 'I' ? HEIGHT - 1 : HEIGHT - 2, turns: 0 };
  const place = [0, 1, 2].map((up) => moved(start, 0, up)).find((at) => fits(tick.get(Well).grid, at));
  if (!place) return end(tick, 'lost');
  tick.reset(Piece);
  Object.assign(tick.write(Piece), place, { lowestRow: place.y });
  tick.write(Round).phase = 'falling';
}

export function end(tick: Tick, phase: 'lost' | 'won'): void {
  tick.write(Round).phase = phase;
  tick.write(Tape).complete = true;
  tick.emit(Ended, { won: phase === 'won' });
  tick.pause('round');
}
