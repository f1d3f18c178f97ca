import { Picture, refuse } from './picture.ts';

const MAX_HEADER_BYTES = 65536;
/** What a mantissa is multiplied by, for each exponent. */
const SCALES = Float64Array.from({ length: 256 }, (_, exponent) =>
  exponent === 0 ? 0 : 2 ** (exponent - 136),
);

/** Radiance's RGBE or XYZE, flat or with either kind of run-length coding, in any of its eight orientations. */
export function decodeRadiance(path: string, bytes: Uint8Array): Picture {
  const header = new TextDecoder('latin1').decode(bytes.subarray(0, MAX_HEADER_BYTES));
  if (!header.startsWith('#?')) refuse(path, 'it is not a Radiance picture');
  const size =
    /\n([-+])([XY]) +(\d+) +([-+])(?!\2)[XY] +(\d+) *\r?\n/.exec(header) ?? refuse(path, 'it gives no size');
  const format = /^FORMAT= *(\S+)/m.exec(header.slice(0, size.index))?.[1] ?? '32-bit_rle_rgbe';
  if (!/^32-bit_rle_(?:rgb|xyz)e$/.test(format)) refuse(path, `its format is ${format}`);
  const isXyz = format.endsWith('xyze');

  const [lines, length, byRows] = [Number(size[3]), Number(size[5]), size[2] === 'Y'];
  const picture = byRows ? new Picture(path, length, lines) : new Picture(path, lines, length);
  // Radiance's Y runs upwards, so the usual −Y starts at the top.
  const [xSign, ySign] = byRows ? [size[4], size[1]] : [size[1], size[4]];
  const scanlines = new Scanlines(path, bytes.subarray(size.index + size[0].length), length);
  for (let line = 0; line < lines; line++) {
    const rgbe = scanlines.next();
    for (let along = 0; along < length; along++) {
      const [column, row] = byRows ? [along, line] : [line, along];
      const x = xSign === '+' ? column : picture.width - 1 - column;
      const y = ySign === '-' ? row : picture.height - 1 - row;
      // Mantissas were rounded down, so the middle of each step is the best reading.
      const scale = SCALES[rgbe[along * 4 + 3]!]!;
      const a = (rgbe[along * 4]! + 0.5) * scale;
      const b = (rgbe[along * 4 + 1]! + 0.5) * scale;
      const c = (rgbe[along * 4 + 2]! + 0.5) * scale;
      if (!isXyz) picture.set(x, y, a, b, c);
      else
        picture.set(
          x,
          y,
          3.2406 * a - 1.5372 * b - 0.4986 * c,
          -0.9689 * a + 1.8758 * b + 0.0415 * c,
          0.0557 * a - 0.204 * b + 1.057 * c,
        );
    }
  }
  return picture;
}

class Scanlines {
  readonly #path: string;
  readonly #bytes: Uint8Array;
  readonly #line: Uint8Array;
  #at = 0;

  constructor(path: string, bytes: Uint8Array, length: number) {
    this.#path = path;
    this.#bytes = bytes;
    this.#line = new Uint8Array(length * 4);
  }

  /** Four bytes a pixel, good until the next call. */
  next(): Uint8Array {
    const length = this.#line.length / 4;
    const [first, second, high = 128, low = 0] = this.#bytes.subarray(this.#at, this.#at + 4);
    if (length >= 8 && first === 2 && second === 2 && high < 128) {
      if (high * 256 + low !== length) this.#damaged();
      this.#at += 4;
      for (let channel = 0; channel < 4; channel++) this.#readChannel(channel, length);
    } else this.#readPixels();
    return this.#line;
  }

  #readChannel(channel: number, length: number): void {
    for (let pixel = 0; pixel < length;) {
      const code = this.#byte();
      const end = pixel + (code > 128 ? code - 128 : code);
      if (code === 0 || end > length) this.#damaged();
      const repeated = code > 128 ? this.#byte() : undefined;
      for (; pixel < end; pixel++) this.#line[pixel * 4 + channel] = repeated ?? this.#byte();
    }
  }

  /** The older coding: (1, 1, 1, n) repeats the last pixel, and each such mark in a row counts 256 times more. */
  #readPixels(): void {
    const line = this.#line;
    for (let at = 0, unit = 1; at < line.length;) {
      for (let channel = 0; channel < 4; channel++) line[at + channel] = this.#byte();
      if (at > 0 && line[at] === 1 && line[at + 1] === 1 && line[at + 2] === 1) {
        const end = at + line[at + 3]! * unit * 4;
        if (end > line.length || unit > line.length) this.#damaged();
        for (; at < end; at++) line[at] = line[at - 4]!;
        unit *= 256;
      } else {
        at += 4;
        unit = 1;
      }
    }
  }

  #byte(): number {
    return this.#bytes[this.#at++] ?? refuse(this.#path, 'it is cut short');
  }

  #damaged(): never {
    return refuse(this.#path, 'a line of pixels is damaged');
  }
}
