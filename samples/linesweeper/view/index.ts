import { view } from 'tickwright/view';
import { openApp } from './app.ts';
import { INK } from '../shared/palette.ts';
import { openScene } from './scene/index.ts';
import { openFirstScreen } from './screens/index.ts';
import { openSounds } from './sounds.ts';

export default view({
  background: INK,
  start(frame) {
    const app = openApp(frame);
    openFirstScreen(app);
    openScene(app);
    openSounds(app);
  },
});
