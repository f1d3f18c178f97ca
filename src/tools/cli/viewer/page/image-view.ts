import { assetHandle, type ImageEntry, type ImageFrame } from '../../../../core/assets/index.ts';
import { clamp } from '../../../../core/math/index.ts';
import { Camera2, Sprite } from '../../../../sim/appearance/index.ts';
import { Transform2 } from '../../../../sim/transform/index.ts';
import type { Size } from '../../../../view/cameras/index.ts';
import { Gestures, view, type View } from '../../../../view/screens/index.ts';
import type { Exhibit } from '../exhibit.ts';
import type { Showing } from './showing.ts';

/** Between frames, in image pixels. */
const GAP = 2;
const FILL = 0.9;
/** A frame no larger than this is likely to be pixel art, and is shown magnified. */
const SHARP_UP_TO = 256;

/** Shows all of an image's frames in a grid, which a drag moves and the wheel or a pinch zooms. */
export function imageView({ manifest, subject }: Exhibit, showing: Showing): View {
  const { frames } = manifest.assets[subject.name] as ImageEntry;
  const sizes = frames.map(sizeOf);
  const widest = sizes.reduce((most, { width }) => Math.max(most, width), 0);
  const tallest = sizes.reduce((most, { height }) => Math.max(most, height), 0);
  const [across, down] = [widest + GAP, tallest + GAP];
  const pixelArt = Math.max(widest, tallest) <= SHARP_UP_TO;
  return view({
    background: showing.choices.background ?? '#333',
    pixelArt,
    start(frame) {
      const { screen, devices } = frame;
      const ideal = Math.sqrt((frames.length * down * screen.width) / (across * screen.height));
      const columns = clamp(Math.round(ideal), 1, frames.length);
      const rows = Math.ceil(frames.length / columns);
      frames.forEach(({ pivot = { x: 0.5, y: 0.5 } }, index) => {
        const { width, height } = sizes[index]!;
        const x = ((index % columns) - (columns - 1) / 2) * across + (pivot.x - 0.5) * width;
        const y = ((rows - 1) / 2 - Math.floor(index / columns)) * down + (pivot.y - 0.5) * height;
        frame.spawn(
          Transform2({ x, y }),
          Sprite({ image: assetHandle('image', subject.name), frame: index }),
        );
      });
      const camera = frame.spawn(Transform2(), Camera2({ pixelSnap: 'off' }));
      const gestures = new Gestures(devices, {
        owns: () => true,
        claims: (control) => control.startsWith('wheel'),
      });
      devices.subscribe(gestures);
      frame.eachFrame(() => {
        const { width, height } = frame.screen;
        const fit = FILL * Math.min(width / (columns * across - GAP), height / (rows * down - GAP));
        const eye = (showing.sheet ??= { x: 0, y: 0, zoom: 1 });
        gestures.readFingers(() => true);
        eye.zoom = clamp(eye.zoom * Math.exp(gestures.zoom), 0.1, 1000);
        // Whole multiples keep an image's pixels equal.
        const zoom = (pixelArt && fit > 1 ? Math.floor(fit) : fit) * eye.zoom;
        eye.x -= (gestures.drag.x + gestures.otherDrag.x) / zoom;
        eye.y += (gestures.drag.y + gestures.otherDrag.y) / zoom;
        gestures.clear();
        frame.write(camera, Camera2).zoom = zoom;
        Object.assign(frame.write(camera, Transform2), { x: eye.x, y: eye.y });
      });
    },
  });
}

function sizeOf({ width, height, rotated, trim }: ImageFrame): Size {
  return trim ?? (rotated ? { width: height, height: width } : { width, height });
}
