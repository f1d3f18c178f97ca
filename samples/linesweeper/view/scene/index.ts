import { KINDS } from '../../rules/pieces.ts';
import type { App } from '../app.ts';
import { openBeam } from './beam.ts';
import { openCallouts } from './callouts.ts';
import { Glass } from './glass.ts';
import { openNight } from './night.ts';
import { drawPreviews, pieceDrawer, stackDrawer } from './pieces.ts';
import { openWell } from './well.ts';

/** All that is drawn beneath the UI. It only reads the game, and listens to its events. */
export function openScene(app: App): void {
  openNight(app);
  openWell(app);
  openBeam(app);
  openCallouts(app);

  const glass = new Glass(app);
  const drawStack = stackDrawer(app, glass);
  const drawPiece = pieceDrawer(app, glass);
  app.frame.eachFrame(() => {
    if (app.wellShows) {
      drawStack();
      drawPiece();
      drawPreviews(app, glass);
    } else drawFloats(app, glass);
    glass.finish();
  });
}

/** Behind the title, the seven pieces ride the swell. */
function drawFloats({ frame, calm }: App, glass: Glass): void {
  const sight = frame.bounds();
  const size = Math.min(sight.width / 27, sight.height / 24);
  KINDS.forEach((kind, i) => {
    const swell = calm ? 0 : Math.sin(frame.time * 1.3 - i * 0.9);
    const x = sight.x + sight.width / 2 + (i - 3) * 3.6 * size;
    glass.preview(kind, x, sight.y + sight.height * 0.11 + swell * 0.2 * size, { size });
  });
}
