import { assetHandle, type ImageEntry, type ImageFrame } from '../../../../core/assets/index.ts';
import { clamp } from '../../../../core/math/index.ts';
import { Sprite } from '../../../../sim/appearance/index.ts';
import { Transform2 } from '../../../../sim/transform/index.ts';
import type { Size } from '../../../../view/cameras/index.ts';
import { view, type View } from '../../../../view/screens/index.ts';
import type { Exhibit } from '../exhibit.ts';
import { flatCamera, type Showing } from '../../../exhibit/index.ts';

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
      const { screen } = frame;
      const ideal = Math.sqrt((frames.length * down * screen.width) / (across * screen.height));
      const columns = clamp(Math.round(ideal), 1, frames.length);
      const rows = Math.ceil(frames.length / columns);
      frames.forEach(({ pivot = { x: 0.5, y: 0.5 } }, index) => {
        const size = sizes[index]!;
        const x = ((index % columns) - (columns - 1) / 2) * across + (pivot.x - 0.5) * size.width;
        const y = ((rows - 1) / 2 - Math.floor(index / columns)) * down + (pivot.y - 0.5) * size.height;
        frame.spawn(
          Transform2({ x, y }),
          Sprite({ image: assetHandle('image', subject.name), frame: index }),
        );
      });
      const [width, height] = [columns * across - GAP, rows * down - GAP];
      const area = { x: -width / 2, y: -height / 2, width, height };
      flatCamera(frame, showing, () => ({ area, fill: FILL, pixelArt }));
    },
  });
}

function sizeOf({ width, height, rotated, trim }: ImageFrame): Size {
  return trim ?? (rotated ? { width: height, height: width } : { width, height });
}
