import type { ImageFrame } from '../../../core/assets/index.ts';
import type { ImportJob } from '../importer.ts';
import { MAX_FRAMES, type Size } from './pixels.ts';

/** In pixels. `margin` lies before the first row and column, and `spacing` between frames. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly margin: number;
  readonly spacing: number;
}

/** Row by row from the top left. As in Tiled, partial frames are left out and the far edges need no margin. */
export function gridFrames(
  grid: Grid | null,
  image: Size,
  job: Pick<ImportJob, 'rejectSetting'>,
): ImageFrame[] {
  if (!grid) return [{ x: 0, y: 0, width: image.width, height: image.height }];
  const { width, height, margin, spacing } = grid;
  for (const [field, size] of Object.entries({ width, height })) {
    if (size === 0)
      job.rejectSetting(['grid', field], 'a frame has no size.', `Give its ${field} in pixels.`);
  }
  const columns = Math.floor((image.width - margin + spacing) / (width + spacing));
  const rows = Math.floor((image.height - margin + spacing) / (height + spacing));
  if (columns < 1 || rows < 1) {
    const problem = `no ${width}×${height} frame fits in the ${image.width}×${image.height} image.`;
    job.rejectSetting(['grid'], problem, 'Give the size of one frame in pixels, and check the margin.');
  }
  if (columns * rows > MAX_FRAMES) {
    const problem = `this makes ${columns * rows} frames, and a sheet may have ${MAX_FRAMES}.`;
    job.rejectSetting(['grid'], problem, 'Give the size of one frame in pixels, or split the sheet.');
  }
  return Array.from({ length: columns * rows }, (_, frame) => ({
    x: margin + (frame % columns) * (width + spacing),
    y: margin + Math.floor(frame / columns) * (height + spacing),
    width,
    height,
  }));
}
