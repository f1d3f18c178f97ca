import sharp from 'sharp';
import { mean, quantile, rounded } from '../support/statistics.js';

export const SIZE = 256;
/** A picture of differences is this many times brighter than they are. */
const GAIN = 8;

export const decode = (base64) => sharp(Buffer.from(base64, 'base64')).ensureAlpha().raw().toBuffer();
export const encode = (pixels) =>
  sharp(pixels, { raw: { width: SIZE, height: SIZE, channels: 4 } })
    .png()
    .toBuffer();

/** Where each pixel starts that the model touches in either picture, so that what one side leaves out counts. */
export function coveredPixels(first, second) {
  const starts = Array.from({ length: SIZE * SIZE }, (_, pixel) => pixel * 4);
  return starts.filter((at) => first[at + 3] > 0 || second[at + 3] > 0);
}

/** How far `value` is outside the range of a channel's values within `reach` pixels of `at`. */
function beyond(value, pixels, at, reach) {
  const [x, y] = [(at >> 2) % SIZE, Math.floor((at >> 2) / SIZE)];
  const near = [];
  for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, SIZE - 1); row++)
    for (let column = Math.max(x - reach, 0); column <= Math.min(x + reach, SIZE - 1); column++)
      near.push(pixels[(row * SIZE + column) * 4 + (at & 3)]);
  return Math.max(0, Math.min(...near) - value, value - Math.max(...near));
}

/** Of the differences in each colour channel of those pixels, out of 255. A shift of `reach` pixels counts as none. */
export function compare(first, second, covered, reach) {
  const picture = Buffer.alloc(first.length, Uint8Array.of(0, 0, 0, 255));
  const differences = covered.flatMap((start) =>
    [start, start + 1, start + 2].map((at) => {
      const difference = beyond(first[at], second, at, reach);
      picture[at] = Math.min(difference * GAIN, 255);
      return difference;
    }),
  );
  return { mean: rounded(mean(differences)), p95: quantile(differences, 0.95), picture };
}

export const isWithin = (found, tolerance) => found.mean <= tolerance.mean && found.p95 <= tolerance.p95;
