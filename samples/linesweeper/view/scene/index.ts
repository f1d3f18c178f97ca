import { Random, wrap } from 'tickwright';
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
    } else drawDrift(app, glass);
    glass.finish();
  });
}

/** Behind the menus, the outlines of pieces sink through the sky. */
function drawDrift({ frame, calm }: App, glass: Glass): void {
  const sight = frame.bounds();
  const random = new Random('drift');
  KINDS.forEach((kind, i) => {
    const size = random.range(0.6, 1);
    const depth = wrap(i * 0.43 + 0.15 + (calm ? 0 : frame.time * size * 0.03), 0, 1);
    const x = sight.x + ((i + 0.5) / KINDS.length) * sight.width;
    const y = sight.y + (1 - 0.7 * depth) * sight.height;
    const opacity = 0.3 * Math.sin(Math.PI * depth) ** 2;
    glass.piece({ kind, x, y, turns: random.integer(0, 3) }, { size, opacity, hollow: true });
  });
}
