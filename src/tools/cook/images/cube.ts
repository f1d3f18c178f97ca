import type { ImageEntry } from '../../../core/assets/index.ts';
import { fail } from '../../../core/errors/index.ts';
import { clamp, lerp } from '../../../core/math/index.ts';
import type { ImportJob } from '../importer.ts';
import { parseCube, type CubeFile, type CubeTable } from './cube-file.ts';
import { clearPixels, encodePng, type Pixels } from './pixels.ts';

const MAX_BYTES = 96 * 2 ** 20;
/** A strip of this many points is just within the 2,048 texels that every device takes. */
const LONGEST_STRIP = 45;
/** Any other LUT is resampled to 64 points, as a square of 8 tiles by 8. */
const SQUARE_COLUMNS = 8;

/** A LUT becomes the image that `colorGrade` reads. */
export async function cookCube(job: ImportJob): Promise<ImageEntry> {
  if (job.bytes.length > MAX_BYTES)
    fail(
      'file-too-large',
      `${job.path} is over ${MAX_BYTES >> 20} MiB.`,
      'Export it with 65 points or fewer.',
    );
  const pixels = tilesOf(parseCube(job.path, new TextDecoder().decode(job.bytes)));
  const { width, height } = pixels;
  job.report({ frames: 1, width, height });
  const file = job.emit('.png', await encodePng(pixels));
  return { kind: 'image', file, width, height, frames: [{ x: 0, y: 0, width, height }], mipmaps: false };
}

/** A square tile for each step of blue, in which red grows to the right and green downward. */
export function tilesOf({ curves, lattice }: CubeFile): Pixels {
  const fitsAsItIs =
    !curves &&
    lattice!.size <= LONGEST_STRIP &&
    lattice!.low.every((low, channel) => low === 0 && lattice!.high[channel] === 1);
  const size = fitsAsItIs ? lattice!.size : SQUARE_COLUMNS ** 2;
  const columns = fitsAsItIs ? size : SQUARE_COLUMNS;
  const pixels = clearPixels({ width: size * columns, height: (size * size) / columns });
  for (let y = 0, at = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++, at += 4) {
      const tile = Math.floor(y / size) * columns + Math.floor(x / size);
      let color = [x % size, y % size, tile].map((step) => step / (size - 1));
      if (curves) color = throughCurves(curves, color);
      if (lattice) color = throughLattice(lattice, color);
      pixels.data.set([...color.map((value) => Math.round(255 * clamp(value, 0, 1))), 255], at);
    }
  }
  return pixels;
}

/** For each channel, the entry before the colour, and how far it is from there to the next. */
function stepsOf({ size, low, high }: CubeTable, color: readonly number[]): [entry: number, share: number][] {
  return color.map((value, channel) => {
    const place = clamp((value - low[channel]!) / (high[channel]! - low[channel]!), 0, 1) * (size - 1);
    const entry = Math.min(Math.floor(place), size - 2);
    return [entry, place - entry];
  });
}

function throughCurves(table: CubeTable, color: readonly number[]): number[] {
  return stepsOf(table, color).map(([entry, share], channel) =>
    lerp(table.values[entry * 3 + channel]!, table.values[entry * 3 + 3 + channel]!, share),
  );
}

/** Tetrahedral, as the shader is: a walk across the cell, along the axis with the greatest share first. */
function throughLattice(table: CubeTable, color: readonly number[]): number[] {
  const { size, values } = table;
  const axes = stepsOf(table, color).map(([entry, share], axis) => ({
    entry,
    share,
    stride: 3 * size ** axis,
  }));
  const first = axes.reduce((sum, { entry, stride }) => sum + entry * stride, 0);
  axes.sort((a, b) => b.share - a.share);
  return color.map((_, channel) => {
    let at = first + channel;
    let value = values[at]!;
    for (const { share, stride } of axes) {
      value += share * (values[at + stride]! - values[at]!);
      at += stride;
    }
    return value;
  });
}
