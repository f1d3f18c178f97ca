import { openScreens, pauseOn } from 'tickwright/ui';
import { view } from 'tickwright/view';
import { Controls } from '../rules/mice.ts';
import { openEffects } from './effects.ts';
import { banner } from './hud.ts';
import { INK } from './look.ts';
import { menuOf, openOwnScreen } from './online.ts';
import { openSeats } from './seats.ts';
import { openSplitScreen } from './split.ts';

export default view({
  actions: Controls,
  screen: { width: 480, height: 270, scaling: 'integer' },
  background: INK,
  bars: INK,
  start(frame) {
    if (frame.online) openOwnScreen(frame, frame.online);
    else openSplitScreen(frame);
    openEffects(frame);
    openScreens(frame).reset({
      name: 'play',
      modal: false,
      layer: { order: 1 },
      open(screen) {
        pauseOn(screen, menuOf(frame));
        if (!frame.online) screen.eachFrame(openSeats(frame));
        return banner(frame);
      },
    });
  },
});
