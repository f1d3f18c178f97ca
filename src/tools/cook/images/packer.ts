import { createHash } from 'node:crypto';
import type { ImageFrame } from '../../../core/assets/index.ts';
import { fail } from '../../../core/errors/index.ts';
import { clearPixels, wordsOf, type Pixels, type Size } from './pixels.ts';

export interface PackOptions {
  /** Clear pixels between frames. */
  readonly padding: number;
  /** How often each frame's edge is repeated around it. */
  readonly extrude: number;
  readonly trim: boolean;
  /** Of a side of the result. */
  readonly maxSize: number;
}

/** Distinct pixels, and their corner once they are placed. */
interface Piece extends Pixels {
  x: number;
  y: number;
}

/** Kept around a trimmed picture, so that filtering fades its edge as it would the whole frame's. */
const TRIM_MARGIN = 1;
/** Compressed textures come in blocks of this side. */
const BLOCK = 4;

/** Packs frames into one image. The result depends only on the frames and their order. */
export class Packer {
  readonly #path: string;
  readonly #options: PackOptions;
  readonly #pieces = new Map<string, Piece>();
  readonly #frames: { piece: Piece; trim: ImageFrame['trim'] }[] = [];
  #area = 0;

  constructor(path: string, options: PackOptions) {
    this.#path = path;
    this.#options = options;
  }

  /** Copies what it needs, so the caller may use the pixels again. */
  add(whole: Pixels): void {
    const { trim, maxSize } = this.#options;
    const box = trim ? visibleBox(whole) : { x: 0, y: 0, width: whole.width, height: whole.height };
    const cropped = crop(whole, box);
    const key = `${box.width} ${createHash('sha256').update(cropped.data).digest('base64')}`;
    let piece = this.#pieces.get(key);
    if (!piece) {
      this.#pieces.set(key, (piece = { ...cropped, x: 0, y: 0 }));
      if ((this.#area += box.width * box.height) > maxSize * maxSize) this.#overflow();
    }
    const { width, height } = whole;
    const isTrimmed = box.width < width || box.height < height;
    this.#frames.push({ piece, trim: isTrimmed ? { x: box.x, y: box.y, width, height } : undefined });
  }

  finish(): { pixels: Pixels; frames: ImageFrame[] } {
    const { extrude, maxSize } = this.#options;
    const pieces = [...this.#pieces.values()].sort((a, b) => b.height - a.height || b.width - a.width);
    let best: (Size & { limit: number; cost: number }) | undefined;
    for (let limit = maxSize; limit >= BLOCK; limit = Math.floor(limit * 0.94)) {
      const size = this.#place(pieces, limit);
      if (!size) break;
      // The second term leans towards a square, which more devices can take than a strip.
      const cost = size.width * size.height + Math.max(size.width, size.height) ** 2 / 4;
      if (!best || cost < best.cost) best = { ...size, limit, cost };
    }
    if (!best) return this.#overflow();
    this.#place(pieces, best.limit);
    const padded = (side: number): number => Math.min(Math.ceil(side / BLOCK) * BLOCK, maxSize);
    const pixels = clearPixels({ width: padded(best.width), height: padded(best.height) });
    for (const piece of pieces) paste(piece, pixels, extrude);
    const frames = this.#frames.map(({ piece: { x, y, width, height }, trim }) => ({
      x,
      y,
      width,
      height,
      ...(trim && { trim }),
    }));
    return { pixels, frames };
  }

  /**
   * Lays pieces, tallest first, in rows no wider than `limit`. Those that are low enough are stacked within
   * a row. It takes linear time, where searching for each piece's best gap would be cubic.
   */
  #place(pieces: readonly Piece[], limit: number): Size | undefined {
    const { padding, extrude, maxSize } = this.#options;
    const gap = padding + 2 * extrude;
    let [rowTop, rowBottom, left, top, right, widest] = [0, 0, 0, 0, 0, 0];
    for (const piece of pieces) {
      const width = piece.width + gap;
      const height = piece.height + gap;
      const fitsBelow = top + height <= rowBottom && left + width - padding <= limit;
      if (!fitsBelow) [left, top] = [right, rowTop];
      if (left + width - padding > limit) [left, right, top, rowTop] = [0, 0, rowBottom, rowBottom];
      piece.x = left + extrude;
      piece.y = top + extrude;
      top += height;
      rowBottom = Math.max(rowBottom, top);
      right = Math.max(right, left + width);
      widest = Math.max(widest, right);
    }
    const size = { width: widest - padding, height: rowBottom - padding };
    return size.width <= limit && size.height <= maxSize ? size : undefined;
  }

  #overflow(): never {
    const { maxSize } = this.#options;
    const problem = `The frames of ${this.#path} don't fit in ${maxSize}×${maxSize} pixels.`;
    return fail('image-too-large', problem, 'Scale them down, or split them between two files.');
  }
}

/** Of a frame that is wholly clear, one pixel is kept. */
function visibleBox({ width, height, data }: Pixels): ImageFrame {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, alpha = 3; y < height; y++) {
    for (let x = 0; x < width; x++, alpha += 4) {
      if (data[alpha] === 0) continue;
      if (x < left) left = x;
      if (x >= right) right = x + 1;
      if (y < top) top = y;
      bottom = y + 1;
    }
  }
  if (right === 0) return { x: 0, y: 0, width: 1, height: 1 };
  const x = Math.max(left - TRIM_MARGIN, 0);
  const y = Math.max(top - TRIM_MARGIN, 0);
  return {
    x,
    y,
    width: Math.min(right + TRIM_MARGIN, width) - x,
    height: Math.min(bottom + TRIM_MARGIN, height) - y,
  };
}

function crop(whole: Pixels, box: ImageFrame): Pixels {
  const cropped = clearPixels(box);
  for (let row = 0; row < box.height; row++) {
    const from = ((box.y + row) * whole.width + box.x) * 4;
    cropped.data.set(whole.data.subarray(from, from + box.width * 4), row * box.width * 4);
  }
  // The colour of a clear pixel never shows, and would keep equal frames apart.
  const words = wordsOf(cropped);
  for (let i = 0; i < words.length; i++) if (words[i]! >>> 24 === 0) words[i] = 0;
  return cropped;
}

function paste(piece: Piece, page: Pixels, extrude: number): void {
  const { x, y, width, height } = piece;
  const source = wordsOf(piece);
  const target = wordsOf(page);
  for (let row = -extrude; row < height + extrude; row++) {
    const from = Math.min(Math.max(row, 0), height - 1) * width;
    const to = (y + row) * page.width + x;
    target.fill(source[from]!, to - extrude, to);
    target.set(source.subarray(from, from + width), to);
    target.fill(source[from + width - 1]!, to + width, to + width + extrude);
  }
}
