import { pauseOn, pauseScreen, type Screen } from 'tickwright/ui';
import { isUnderWay, Round } from '../../rules/state.ts';
import { WIDTH } from '../../rules/well.ts';
import type { App } from '../app.ts';
import type { Flow } from './flow.ts';
import { banner, hud } from './hud.ts';
import { resultsScreen } from './results.ts';
import { optionsScreen } from './settings.ts';
import { showThumbButtons } from './thumbs.ts';

/** Long enough that a last, frantic press doesn't land on a button of the results. */
const ENDING_SECONDS = { lost: 1.2, won: 3 };
const READY_SECONDS = 1.2;

export function playScreen(app: App, flow: Flow): Screen {
  const { frame } = app;
  return {
    name: 'play',
    modal: false,
    layer: { safe: false, label: 'LineSweeper' },
    open(screen) {
      const pause = pauseOn(
        screen,
        pauseScreen({
          dialog: { textAlign: 'center' },
          settings: optionsScreen(app),
          restart: flow.play,
          quit: flow.title,
        }),
      );
      showThumbButtons(app, screen);
      let ended = 0;
      screen.eachFrame(() => {
        const round = frame.game.get(Round);
        ended = isUnderWay(round) ? 0 : ended + frame.dt;
        if (ended > ENDING_SECONDS[round.phase === 'won' ? 'won' : 'lost'])
          screen.stack.push(resultsScreen(app, flow));
      });
      return hud(app, pause);
    },
  };
}

/** A moment to take in the well, before a round from another day goes on. */
export function readyScreen(app: App): Screen {
  return {
    name: 'ready',
    overlay: true,
    modal: false,
    layer: { safe: false },
    open(screen) {
      const until = app.frame.time + READY_SECONDS;
      screen.eachFrame(() => app.frame.time > until && screen.close());
      return banner(app, () => app.t('hud.ready'), { x: WIDTH / 2, y: 12 }, 1.6);
    },
  };
}
