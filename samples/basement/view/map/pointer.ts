import { Vec2, type Cell } from 'tickwright';
import type { OpenScreen } from 'tickwright/ui';
import { runBetween } from '../../panels/index.ts';
import type { App } from '../app.ts';

/** In CSS pixels: a press that strays further is a drag. */
const SLOP = 6;
const ZOOM_A_NOTCH = 1.2;

/** The mouse and a finger, on the map. A click picks a cell or uses the tool, and a drag moves the map or lays a run. */
export function followPointer(app: App, screen: OpenScreen): void {
  const { camera, cursor } = app;
  const { devices } = app.frame;
  const { mouse, touch } = devices;
  let grip: { from: Readonly<Vec2>; place: Cell; strayed: boolean } | undefined;
  let mouseAt = { x: mouse.x, y: mouse.y };
  screen.onEnd(devices.claim('wheelUp', 'wheelDown', 'mouseRight'));

  function zoom(): void {
    const notches = mouse.value('wheelUp') - mouse.value('wheelDown');
    if (notches === 0 || !camera.holds(mouse)) return;
    const place = camera.placeAt(mouse);
    camera.zoomBy(ZOOM_A_NOTCH ** notches);
    camera.pin(place, mouse);
  }

  screen.eachFrame(() => {
    const touched = touch.down('touch') || touch.released('touch');
    const [pointer, control] = touched ? ([touch, 'touch'] as const) : ([mouse, 'mouseLeft'] as const);
    const at = { x: pointer.x, y: pointer.y };
    const { pressedAt } = pointer;
    const pressed = devices.pressed(control) && camera.holds(pressedAt);
    const hovers = !touched && !Vec2.equals(mouseAt, mouse);
    mouseAt = { x: mouse.x, y: mouse.y };

    zoom();
    if (mouse.pressed('mouseRight')) cursor.toolKey = undefined;
    if (pressed) grip = { from: pressedAt, place: camera.placeAt(pressedAt), strayed: false };
    if (grip && Vec2.distance(grip.from, at) > SLOP) grip.strayed = true;

    if (!cursor.tool) {
      if (grip?.strayed) camera.pin(grip.place, at);
      else if (pressed) cursor.point(grip!.place);
    } else if (pressed) {
      cursor.point(grip!.place);
      app.order(cursor.action!);
    } else if (hovers && !grip && camera.holds(at)) cursor.point(camera.placeAt(at));
    if (cursor.tool && grip?.strayed && camera.holds(at)) layRun(app, camera.placeAt(at));

    if (!devices.down(control)) grip = undefined;
  });
}

function layRun({ cursor, order }: App, to: Cell): void {
  const from = cursor.cell;
  cursor.point(to);
  for (const cell of runBetween(from, cursor.cell)) {
    const action = cursor.tool!.at(cell);
    if (!action.refusal) order(action);
  }
}
