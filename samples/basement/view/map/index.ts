import { damp } from 'tickwright';
import type { SiteMap } from '../../panels/index.ts';
import type { App } from '../app.ts';
import { SIGNAL, TONES } from '../look.ts';
import { iconOf, outfitOf } from './looks.ts';
import { LAYER, Painter } from './painter.ts';
import { drawSite } from './site.ts';

/** In cells: someone who is further than this from where they were drawn has come into sight, and doesn't glide. */
const LONGEST_GLIDE = 4;

/** All that is drawn beneath the UI: the site when it changes, and what moves once a frame. */
export function openMap(app: App): void {
  const { frame, camera, ui } = app;
  const [still, moving] = [new Painter(frame), new Painter(frame)];
  const drawPeople = peopleDrawer(app, moving);
  let drawn: SiteMap['cells'] | undefined;

  frame.eachFrame(() => {
    const map = app.map();
    camera.update(ui.reducedMotion);
    if (map.cells !== drawn) still.repaint(() => drawSite(still, frame.game, map));
    drawn = map.cells;
    moving.repaint(() => {
      const breath = ui.reducedMotion ? 0 : Math.sin(frame.time * 2.2);
      moving.glow(map.home, { tint: SIGNAL, opacity: 0.16 + 0.08 * breath, scale: 7 });
      drawPeople(map);
      if (app.screens.names[0] === 'play') drawCursor(app, moving);
    });
  });
}

/** The rules move people from cell to cell, and the view glides them there. */
function peopleDrawer({ frame }: App, painter: Painter): (map: SiteMap) => void {
  let places = new Map<string, { column: number; row: number }>();
  return ({ people }) => {
    const before = places;
    places = new Map();
    for (const { key, name, cell, tone } of people) {
      const was = before.get(key) ?? cell;
      const distance = Math.hypot(cell.column - was.column, cell.row - was.row);
      const glide = (axis: 'column' | 'row'): number =>
        distance > LONGEST_GLIDE ? cell[axis] : damp(was[axis], cell[axis], 10 * frame.speed, frame.dt);
      const place = { column: glide('column'), row: glide('row') };
      places.set(key, place);
      const step = distance > 0.1 ? 1 + (Math.floor(frame.time * 8) % 2) : 0;
      painter.tile(`person-${outfitOf(key)}-${step}`, { ...place, row: place.row - 0.2 }, LAYER.person, {
        scale: 1.15,
      });
      painter.words(name, { ...place, row: place.row - 1 }, LAYER.words, {
        scale: 0.48,
        tint: TONES[tone],
        opacity: 1,
      });
    }
  };
}

function drawCursor({ cursor }: App, painter: Painter): void {
  const { cell, tool, action } = cursor;
  const tint = !action ? '#fff' : action.refusal ? TONES.bad : SIGNAL;
  if (tool) {
    const icon = iconOf(tool.key);
    painter.tile(icon.name, cell, LAYER.person, { tint: icon.tint, opacity: 0.6 });
    painter.tile('blank', cell, LAYER.mark, { tint, opacity: 0.15 });
  }
  painter.tile('corners', cell, LAYER.mark, { tint, scale: 1.2 });
}
