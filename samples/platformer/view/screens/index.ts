import { Play } from '../../rules/run.ts';
import { Run } from '../../rules/state.ts';
import type { App } from '../app.ts';
import type { Flow } from './flow.ts';
import { playScreen } from './play.ts';
import { titleScreen } from './title.ts';

export function openFirstScreen(app: App): void {
  const { frame, screens } = app;
  const flow: Flow = {
    title() {
      frame.send(Play, { level: frame.game.get(Run).level });
      screens.reset(titleScreen(app, flow));
    },
    play(level) {
      frame.send(Play, { level });
      screens.reset(playScreen(app, flow));
    },
  };
  screens.reset(titleScreen(app, flow));
  // A run that began some other way, as in a replay or before an edit, is shown as well.
  frame.subscribe(
    (game) => game.get(Run).phase,
    (phase) => {
      if (phase !== 'ready' && screens.names[0] === 'title') screens.reset(playScreen(app, flow));
    },
  );
}
