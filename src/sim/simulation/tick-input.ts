import { fail } from '../../core/errors/index.ts';
import type { ActionValues, SentCommand } from '../input/index.ts';

export const MAX_PLAYERS = 1024;

/** All that enters the simulation in one tick. It is plain JSON. */
export interface TickInput {
  /** By player. One who has none is idle. */
  readonly actions?: readonly (ActionValues | null | undefined)[];
  /** By player, for `rewind`: this tick's number, less the fractional tick at which that player saw the others. */
  readonly viewDelays?: readonly (number | null | undefined)[];
  /** Leaves come first, then joins, then commands. */
  readonly leaves?: readonly number[];
  readonly joins?: readonly number[];
  readonly commands?: readonly SentCommand[];
}

export function checkPlayer(player: number): number {
  if (Number.isInteger(player) && player >= 0 && player < MAX_PLAYERS) return player;
  return fail(
    'player-invalid',
    `${String(player)} is not a player.`,
    `Use a whole number below ${MAX_PLAYERS}.`,
  );
}
