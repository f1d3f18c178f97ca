// A small canvas for the samples' pixel art. Colours are '#rrggbb' or '#rrggbbaa', and Y is down.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import sharp from 'sharp';

export class Picture {
  constructor(width, height = width) {
    this.width = width;
    this.height = height;
    this.pixels = Array.from({ length: width * height });
  }

  /** Frames of one size, in rows. */
  static grid(frames, columns = frames.length) {
    const { width, height } = frames[0];
    const sheet = new Picture(width * columns, height * Math.ceil(frames.length / columns));
    frames.forEach((frame, i) => sheet.draw(frame, (i % columns) * width, Math.floor(i / columns) * height));
    return sheet;
  }

  at(x, y) {
    return this.#holds(x, y) ? this.pixels[y * this.width + x] : undefined;
  }

  dot(x, y, color) {
    const [column, row] = [Math.round(x), Math.round(y)];
    if (color && this.#holds(column, row)) this.pixels[row * this.width + column] = color;
    return this;
  }

  /** Here and below, a colour may be a function of the pixel, which gives nothing to leave it alone. */
  rect(left, top, width, height, color) {
    for (let y = top; y < top + height; y++)
      for (let x = left; x < left + width; x++) this.dot(x, y, color?.call ? color(x, y) : color);
    return this;
  }

  paint(color) {
    return this.rect(0, 0, this.width, this.height, color);
  }

  /** A colour's function gets the place in the oval first, from −1 to 1 each way. */
  oval(centerX, centerY, radiusX, radiusY, color) {
    const [left, top] = [Math.floor(centerX - radiusX), Math.floor(centerY - radiusY)];
    return this.rect(left, top, 2 * radiusX + 2, 2 * radiusY + 2, (x, y) => {
      const [u, v] = [(x + 0.5 - centerX) / radiusX, (y + 0.5 - centerY) / radiusY];
      return u * u + v * v <= 1 && (color.call ? color(u, v, x, y) : color);
    });
  }

  line(x0, y0, x1, y1, color) {
    const steps = Math.max(1, Math.abs(x1 - x0), Math.abs(y1 - y0));
    for (let i = 0; i <= steps; i++)
      this.dot(x0 + ((x1 - x0) * i) / steps, y0 + ((y1 - y0) * i) / steps, color);
    return this;
  }

  /** Rows of letters, parted by white space. A letter that the palette lacks is clear. */
  stamp(left, top, palette, rows) {
    rows
      .trim()
      .split(/\s+/)
      .forEach((row, y) => [...row].forEach((letter, x) => this.dot(left + x, top + y, palette[letter])));
    return this;
  }

  draw(other, left = 0, top = 0) {
    return this.rect(left, top, other.width, other.height, (x, y) => other.at(x - left, y - top));
  }

  crop(left, top, width, height = width) {
    return new Picture(width, height).draw(this, -left, -top);
  }

  outlined(color) {
    const isBeside = (x, y) =>
      this.at(x - 1, y) ?? this.at(x + 1, y) ?? this.at(x, y - 1) ?? this.at(x, y + 1);
    return new Picture(this.width, this.height).paint((x, y) => this.at(x, y) ?? (isBeside(x, y) && color));
  }

  async save(file) {
    const hex = Array.from(this.pixels, (color) => (color ?? '#00000000').slice(1).padEnd(8, 'f')).join('');
    const raw = { width: this.width, height: this.height, channels: 4 };
    saveFile(file, await sharp(Buffer.from(hex, 'hex'), { raw }).png({ compressionLevel: 9 }).toBuffer());
  }

  #holds(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }
}

export function saveFile(file, data) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, data);
}

/** From 0 to 1, and always the same for the same whole numbers. */
export function chance(...numbers) {
  let hash = 0x9e3779b9;
  for (const number of numbers) {
    hash = Math.imul(hash ^ number, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
  }
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** For an oval that is lit from the top left. The colours go from dark to light. */
export const rounded =
  ([dark, middle, light]) =>
  (u, v) =>
    Math.hypot(u + 0.35, v + 0.45) < 0.45 ? light : Math.hypot(u + 0.2, v + 0.35) < 0.98 ? middle : dark;
