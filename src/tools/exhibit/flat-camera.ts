import { clamp } from '../../core/math/index.ts';
import type { Rect } from '../../core/spatial/index.ts';
import { Camera2 } from '../../sim/appearance/index.ts';
import { Transform2 } from '../../sim/transform/index.ts';
import { Gestures, type Frame } from '../../view/screens/index.ts';
import type { Showing } from './showing.ts';

export interface Framing {
  /** What is in sight at first. */
  readonly area: Readonly<Rect>;
  /** How much of the picture's width or height that takes. */
  readonly fill: number;
  readonly pixelArt: boolean;
}

/** A camera that a drag moves, and the wheel or a pinch zooms. */
export function flatCamera(frame: Frame, showing: Showing, framing: () => Framing): void {
  const { devices } = frame;
  const camera = frame.spawn(Transform2(), Camera2({ pixelSnap: 'off' }));
  const gestures = new Gestures(devices, {
    owns: () => true,
    claims: (control) => control.startsWith('wheel'),
  });
  devices.subscribe(gestures);
  frame.eachFrame(() => {
    const { width, height } = frame.screen;
    const { area, fill, pixelArt } = framing();
    const fit = fill * Math.min(width / Math.max(area.width, 1), height / Math.max(area.height, 1));
    const eye = (showing.sheet ??= { x: 0, y: 0, zoom: 1 });
    gestures.readFingers(() => true);
    eye.zoom = clamp(eye.zoom * Math.exp(gestures.zoom), 0.1, 1000);
    // Whole multiples keep an image's pixels equal.
    const zoom = (pixelArt && fit > 1 ? Math.floor(fit) : fit) * eye.zoom;
    eye.x -= (gestures.drag.x + gestures.otherDrag.x) / zoom;
    eye.y += (gestures.drag.y + gestures.otherDrag.y) / zoom;
    gestures.clear();
    frame.write(camera, Camera2).zoom = zoom;
    // The area's top left corner lies on a pixel's.
    const x = area.x + Math.floor((area.width * zoom) / 2) / zoom + eye.x;
    const y = area.y + area.height - Math.floor((area.height * zoom) / 2) / zoom + eye.y;
    Object.assign(frame.write(camera, Transform2), { x, y });
  });
}
