import { view } from 'tickwright/view';
import { openApp } from './app.ts';
import { openCamera } from './camera.ts';
import { openEffects } from './effects.ts';
import { openFooting } from './footing.ts';
import { openGhost } from './ghost.ts';
import { INK } from './look.ts';
import { openFirstScreen } from './screens/index.ts';
import { openSounds } from './sounds.ts';

export default view({
  screen: { width: 320, height: 180, scaling: 'integer' },
  background: INK,
  bars: INK,
  start(frame) {
    const app = openApp(frame);
    openCamera(frame);
    openEffects(frame);
    openFooting(frame);
    openGhost(app);
    openSounds(app);
    openFirstScreen(app);
  },
});
