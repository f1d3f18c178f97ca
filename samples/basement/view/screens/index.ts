import { savesScreen } from 'tickwright/ui';
import { describeSummary } from '../../panels/index.ts';
import type { App } from '../app.ts';
import type { Flow } from './flow.ts';
import { introScreen } from './help.ts';
import { playScreen } from './play.ts';
import { titleScreen } from './title.ts';

const AUTOSAVE_SECONDS = 15;

export function openFirstScreen(app: App): void {
  const { frame, screens } = app;
  const play = (): void => void screens.reset(playScreen(app, flow));
  const flow: Flow = {
    title: () => screens.reset(titleScreen(app, flow)),
    play,
    begin() {
      // The game that the page began with is played as it is, so that `?seed=` counts.
      if (frame.tick > 0) {
        frame.host.startOver({ seed: Date.now() });
        app.forget();
      }
      frame.speed = 1;
      play();
      screens.push(introScreen());
    },
    loaded() {
      app.forget();
      play();
    },
    saves: (canSave) =>
      screens.push(savesScreen(app.saves, { canSave, describe: describeSummary, onLoad: flow.loaded })),
  };

  void app.saves.then((saves) => {
    if (frame.signal.aborted) return;
    const autosave = saves.autosave({ seconds: AUTOSAVE_SECONDS });
    frame.signal.addEventListener('abort', () => autosave.stop());
  });

  // After an edit, the view starts again in a game that is under way.
  if (frame.tick > 0) play();
  else flow.title();
}
