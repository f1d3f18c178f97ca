import { Piece, Round, Score, Well } from '../rules/state.ts';
import { nextPress } from './bot.ts';

/** Has the bot play a test's game. */
export function playUntil(game, done) {
  game.until(() => {
    if (done()) return true;
    if (game.get(Round).phase === 'falling')
      game.press(nextPress(game.get(Well).grid, game.get(Piece), game.get(Score).level));
    return false;
  });
}
