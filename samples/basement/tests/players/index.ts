import type { Command, Outlook } from 'tickwright';
import { Ending, isOver, TICKS_A_MINUTE, type Outcome } from '../../rules/story/index.ts';
import { isAllowed, type Player } from './moves.ts';

export { careful } from './careful.ts';
export { reckless } from './reckless.ts';
export const idle: Player = () => [];

/** Half an hour of game time, or twelve seconds of play. */
const TICKS_A_TURN = 30 * TICKS_A_MINUTE;

interface Playable {
  readonly world: Outlook;
  /** It must run the tick that has the command in it. */
  send(command: Command, args?: object): unknown;
  step(ticks: number): unknown;
}

/** Makes a player's moves, and then lets time pass until its next turn. */
export function takeTurn(game: Playable, player: Player): void {
  for (const move of player(game.world)) if (isAllowed(game.world, move)) game.send(...move);
  game.step(TICKS_A_TURN);
}

/** Plays to the end, which the audit sees to if the player doesn't. */
export function play(game: Playable, player: Player): Outcome {
  while (!isOver(game.world)) takeTurn(game, player);
  return game.world.get(Ending).outcome!;
}
