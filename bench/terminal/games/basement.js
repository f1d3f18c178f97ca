// Bundled with the sample's rules, as their companion.
import { openSaves } from 'tickwright/saves';
import { simulate, simulateTerminal } from 'tickwright/testing';
import view from '../../../samples/basement/terminal/index.ts';
import { careful, play, takeTurn } from '../../../samples/basement/tests/players/index.ts';
import { film } from '../films.js';

/** To the middle of the second morning, when there are machines, cameras and people to draw. */
const TURNS = 52;

export default {
  /** Each frame has a tick, and the player moves the selection twice a second. */
  async basement(project, count) {
    const played = await simulate(project, { seed: 1 });
    for (let turn = 0; turn < TURNS; turn++) takeTurn(played, careful);
    const load = { bytes: await (await openSaves(played)).export() };
    const game = await simulateTerminal(project, view, { load, width: 120, height: 36 });
    return film(game, count, (frame) => (frame % 5 === 0 ? game.press('ArrowDown') : game.step()));
  },

  /** The time includes starting the game, and the player's thinking. */
  async timeGame(project, seed) {
    const start = performance.now();
    const game = await simulate(project, { seed });
    const outcome = play(game, careful);
    const result = { outcome, ticks: game.tick, seconds: (performance.now() - start) / 1000 };
    game.dispose();
    return result;
  },
};
