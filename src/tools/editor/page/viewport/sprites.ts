// Which of an image's pixels a sprite shows at a point.

import type { ImageFrame } from '../../../../core/assets/index.ts';
import type { Vec2 } from '../../../../core/math/index.ts';
import { Rect } from '../../../../core/spatial/index.ts';
import type { LoadedImage } from '../../../../view/render/index.ts';

interface Mounting {
  readonly pivot: Readonly<Vec2>;
  readonly flipX: boolean;
  readonly flipY: boolean;
}

let reader: OffscreenCanvasRenderingContext2D | undefined;

/** The whole frame in its entity's units, from the image's bottom left. A flip makes a side negative. */
export function quadOf({ pivot, flipX, flipY }: Mounting, frame: ImageFrame, pixelsPerUnit: number): Rect {
  const whole = wholeOf(frame);
  const width = (flipX ? -whole.width : whole.width) / pixelsPerUnit;
  const height = (flipY ? -whole.height : whole.height) / pixelsPerUnit;
  const { x, y } = frame.pivot && pivot.x === 0.5 && pivot.y === 0.5 ? frame.pivot : pivot;
  return Rect.create(-x * width, -y * height, width, height);
}

/** The image's pixel at a point in the entity's units. There is none where packing trimmed the frame. */
export function texelAt(quad: Readonly<Rect>, frame: ImageFrame, point: Readonly<Vec2>): Vec2 | undefined {
  const whole = wholeOf(frame);
  const across = Math.floor(((point.x - quad.x) / quad.width) * whole.width) - whole.x;
  const down = Math.floor((1 - (point.y - quad.y) / quad.height) * whole.height) - whole.y;
  const [x, y] = frame.rotated ? [frame.width - 1 - down, across] : [across, down];
  return x >= 0 && x < frame.width && y >= 0 && y < frame.height
    ? { x: frame.x + x, y: frame.y + y }
    : undefined;
}

/** From 0 to 255. */
export function alphaAt({ entry, pixels }: LoadedImage, { x, y }: Readonly<Vec2>): number {
  if (pixels instanceof Uint8Array) return pixels[(y * entry.width + x) * 4 + 3]!;
  reader ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  reader.clearRect(0, 0, 1, 1);
  reader.drawImage(pixels, -x, -y);
  return reader.getImageData(0, 0, 1, 1).data[3]!;
}

function wholeOf({ trim, rotated, width, height }: ImageFrame): Rect {
  return trim ?? (rotated ? Rect.create(0, 0, height, width) : Rect.create(0, 0, width, height));
}
