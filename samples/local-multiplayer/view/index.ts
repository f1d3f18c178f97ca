import { openScreens, pauseOn, pauseScreen } from 'tickwright/ui';
import { view } from 'tickwright/view';
import { Controls } from '../rules/mice.ts';
import { openEffects } from './effects.ts';
import { banner } from './hud.ts';
import { INK } from './look.ts';
import { openSeats } from './seats.ts';
import { openSplitScreen } from './split.ts';

export default view({
  actions: Controls,
  screen: { width: 480, height: 270, scaling: 'integer' },
  background: INK,
  bars: INK,
  start(frame) {
    openSplitScreen(frame);
    openEffects(frame);
    openScreens(frame).reset({
      name: 'play',
      modal: false,
      layer: { order: 1 },
      open(screen) {
        pauseOn(screen, pauseScreen());
        screen.eachFrame(openSeats(frame));
        return banner(frame);
      },
    });
  },
});
