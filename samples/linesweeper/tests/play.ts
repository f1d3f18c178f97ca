import type { Reading } from 'tickwright';
import type { TestGame } from 'tickwright/testing';
import { Piece, Round, Score, Well } from '../rules/state.ts';
import { WIDTH } from '../rules/well.ts';
import { nextPress } from './bot.ts';

export type Arrival = Partial<Reading<typeof Piece>> & { readonly y: number };

/** Fills the well from a picture, whose last line is the floor, and puts a piece in it. */
export function arrange(game: TestGame, picture: readonly string[], piece: Arrival): void {
  const { grid } = game.world.write(Well);
  grid.fill(0);
  picture
    .toReversed()
    .forEach((row, y) => [...row].forEach((c, x) => (grid[y * WIDTH + x] = c === '#' ? 1 : 0)));
  Object.assign(game.world.write(Piece), { turns: 0, kick: null, fallen: 0, lowestRow: piece.y }, piece);
}

/** Leaves an I over a shaft that deep. A stray cell keeps the sweep from being a clean one. */
export function arrangeLines(game: TestGame, lines: number): void {
  arrange(game, ['.#', ...Array<string>(lines).fill('.#########')], { kind: 'I', x: 0, y: 9, turns: 1 });
}

/** Has the bot play. */
export function playUntil(game: TestGame, done: () => boolean): void {
  game.until(() => {
    if (done()) return true;
    if (game.get(Round).phase === 'falling')
      game.press(nextPress(game.get(Well).grid, game.get(Piece), game.get(Score).level));
    return false;
  });
}
