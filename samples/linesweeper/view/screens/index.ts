import { SetHandling } from '../../rules/controls.ts';
import { Play, Watch } from '../../rules/round.ts';
import { Began, isUnderWay, Round } from '../../rules/state.ts';
import type { App } from '../app.ts';
import type { Flow } from './flow.ts';
import { playScreen, readyScreen } from './play.ts';
import { titleScreen } from './title.ts';

export function openFirstScreen(app: App): void {
  const { frame, screens, store } = app;
  const showWell = (): void => void screens.reset(playScreen(app, flow));
  const flow: Flow = {
    title: () => screens.reset(titleScreen(app, flow)),
    play() {
      frame.send(SetHandling, store.values.handling);
      frame.send(Play, { level: store.values.firstLevel });
      showWell();
    },
    resume() {
      frame.send(SetHandling, store.values.handling);
      showWell();
      screens.push(readyScreen(app));
    },
    watch() {
      frame.send(Watch);
      showWell();
    },
  };

  // A round that began some other way, as in a replay file or before an edit, is shown as well.
  frame.subscribe(Began, () => app.wellShows || showWell());
  if (isUnderWay(frame.game.get(Round))) showWell();
  else flow.title();
}
