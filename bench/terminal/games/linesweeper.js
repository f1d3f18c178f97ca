// Bundled with the sample's rules, as their companion.
import { simulateTerminal } from 'tickwright/testing';
import { Piece, Round, Score, Well } from '../../../samples/linesweeper/rules/state.ts';
import view from '../../../samples/linesweeper/terminal/index.ts';
import { nextPress } from '../../../samples/linesweeper/tests/bot.ts';
import { film } from '../films.js';

const KEYS = {
  left: 'ArrowLeft',
  right: 'ArrowRight',
  lower: 'ArrowDown',
  drop: 'Space',
  turnRight: 'ArrowUp',
  turnLeft: 'z',
  hold: 'c',
};
/** Ten presses a second, as a quick player makes. */
const FRAMES_A_PRESS = 6;

async function playing(project) {
  const game = await simulateTerminal(project, view, { seed: 1 });
  const advance = (frame) => {
    if (frame % FRAMES_A_PRESS > 0 || game.get(Round).phase !== 'falling') game.step();
    else game.press(KEYS[nextPress(game.get(Well).grid, game.get(Piece), game.get(Score).level)]);
  };
  game.press('Enter');
  for (let frame = 0; game.get(Well).pieces < 6; frame++) advance(frame);
  return { game, advance };
}

export default {
  async idle(project, count) {
    const { game } = await playing(project);
    game.press('Escape').until('Paused').step();
    return film(game, count, () => game.step());
  },
  async linesweeper(project, count) {
    const { game, advance } = await playing(project);
    return film(game, count, advance);
  },
  /** The title and the well by turns, with the sky of the title upside down so that no row stays. */
  async repaint(project, count) {
    const { game } = await playing(project);
    const well = film(game, 1, () => {});
    const title = film(await simulateTerminal(project, view), 1, () => {});
    const pair = [well.frames[0], title.frames[0].map((row) => row + well.rows.length).toReversed()];
    const frames = Array.from({ length: count }, (_, frame) => pair[frame % 2]);
    return { ...well, rows: [...well.rows, ...title.rows], frames };
  },
};
