import { view } from 'tickwright/view';
import { openApp } from './app.ts';
import { INK } from './look.ts';
import { openMap } from './map/index.ts';
import { CELL_PIXELS } from './map/painter.ts';
import { openFirstScreen } from './screens/index.ts';

export default view({
  background: INK,
  pixelsPerUnit: CELL_PIXELS,
  start(frame) {
    const app = openApp(frame);
    openFirstScreen(app);
    openMap(app);
  },
});
