// Writes Aseprite files. Each function but `aseprite` gives one chunk.
import { deflateSync } from 'node:zlib';

const join = (...parts) =>
  Buffer.concat(parts.flat().map((part) => (typeof part === 'number' ? Buffer.of(part) : part)));
export const word = (...values) => Buffer.from(Uint16Array.from(values).buffer);
export const dword = (...values) => Buffer.from(Uint32Array.from(values).buffer);
export const text = (value) => join(word(Buffer.byteLength(value)), Buffer.from(value));
const zeros = (length) => Buffer.alloc(length);
const sized = (body) => join(dword(body.length + 4), body);
export const chunk = (type, ...parts) => sized(join(word(type), ...parts));

export function aseprite(
  { width = 1, height = 1, depth = 32, flags = 1, transparent = 0, times = [] },
  ...frames
) {
  const header = join(
    word(0xa5e0, frames.length, width, height, depth),
    dword(flags),
    word(100),
    zeros(8),
    transparent,
    zeros(99),
  );
  const bodies = frames.map((chunks, i) =>
    sized(join(word(0xf1fa, chunks.length, times[i] ?? 0, 0), dword(0), chunks)),
  );
  return sized(join(header, bodies));
}

export const layer = (name, { flags = 1, type = 0, depth = 0, blend = 0, opacity = 255 } = {}) =>
  chunk(
    0x2004,
    word(flags, type, depth, 0, 0, blend),
    opacity,
    zeros(3),
    text(name),
    type === 2 ? dword(0) : [],
  );

const anyCel = (index, type, { x = 0, y = 0, opacity = 255, z = 0 }, ...parts) =>
  chunk(0x2005, word(index, x, y), opacity, word(type, z), zeros(5), ...parts);

export function cel(
  index,
  pixels,
  { width = pixels.length, height = pixels.length / width, raw, ...options } = {},
) {
  const bytes = Buffer.from(pixels.flat());
  return anyCel(index, raw ? 0 : 2, options, word(width, height), raw ? bytes : deflateSync(bytes));
}

export const link = (index, frame) => anyCel(index, 1, {}, word(frame));

export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [0x80000000, 0x40000000, 0x20000000];
export const tilemap = (index, tiles) =>
  anyCel(
    index,
    3,
    {},
    word(tiles.length, 1, 32),
    dword(0x1fffffff, FLIP_X, FLIP_Y, FLIP_DIAGONAL),
    zeros(10),
    deflateSync(dword(...tiles)),
  );

export function tileset(side, pixels, flags = 6) {
  const packed = deflateSync(Buffer.from(pixels.flat()));
  return chunk(
    0x2023,
    dword(0, flags, pixels.length / side ** 2),
    word(side, side, 1),
    zeros(14),
    text(''),
    dword(packed.length),
    packed,
  );
}

export const palette = (first, colors) =>
  chunk(
    0x2019,
    dword(first + colors.length, first, first + colors.length - 1),
    zeros(8),
    ...colors.map((color) => [word(0), ...color]),
  );

export const tags = (...list) =>
  chunk(
    0x2018,
    word(list.length),
    zeros(8),
    ...list.map(([name, from, to, way, repeat]) => [
      word(from, to),
      way,
      word(repeat),
      zeros(10),
      text(name),
    ]),
  );

export const note = (words) => chunk(0x2020, dword(1), text(words));
