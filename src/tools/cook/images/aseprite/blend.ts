// Colours are 32-bit words with red in the lowest byte, and straight alpha. The rounding is Aseprite's.

export type Blend = (backdrop: number, source: number, opacity: number) => number;
/** What a mode makes of two colours, leaving alpha aside. */
type Mix = (backdrop: number, source: number) => number;
type Rgb = readonly number[];

const RGB = 0xffffff;
const SHIFTS = [0, 8, 16];

/** `a` times `b` over 255. */
export function multiply(a: number, b: number): number {
  const product = a * b + 128;
  return ((product >> 8) + product) >> 8;
}

const divide = (a: number, b: number): number =>
  a === 0 ? 0 : a >= b ? 255 : Math.trunc((a * 255 + (b >> 1)) / b);
const screen = (b: number, s: number): number => b + s - multiply(b, s);
const hardLight = (b: number, s: number): number => (s < 128 ? multiply(b, s * 2) : screen(b, s * 2 - 255));

function softLight(backdrop: number, source: number): number {
  const b = backdrop / 255;
  const s = source / 255;
  const lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : Math.sqrt(b);
  const result = s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lifted - b);
  return Math.trunc(result * 255 + 0.5);
}

const luminosity = ([r, g, b]: Rgb): number => 0.3 * r! + 0.59 * g! + 0.11 * b!;
const saturation = (color: Rgb): number => Math.max(...color) - Math.min(...color);

function withSaturation(color: Rgb, wanted: number): Rgb {
  const least = Math.min(...color);
  const range = saturation(color);
  return color.map((channel) => (range > 0 ? ((channel - least) * wanted) / range : 0));
}

function withLuminosity(color: Rgb, wanted: number): Rgb {
  const shift = wanted - luminosity(color);
  let moved = color.map((channel) => channel + shift);
  const [light, least, most] = [luminosity(moved), Math.min(...moved), Math.max(...moved)];
  if (least < 0) moved = moved.map((channel) => light + ((channel - light) * light) / (light - least));
  if (most > 1) moved = moved.map((channel) => light + ((channel - light) * (1 - light)) / (most - light));
  return moved;
}

function byChannel(mix: Mix): Mix {
  return (b, s) =>
    mix(b & 255, s & 255) |
    (mix((b >> 8) & 255, (s >> 8) & 255) << 8) |
    (mix((b >> 16) & 255, (s >> 16) & 255) << 16);
}

function byColor(mix: (backdrop: Rgb, source: Rgb) => Rgb): Mix {
  const split = (word: number): Rgb => SHIFTS.map((shift) => ((word >> shift) & 255) / 255);
  return (b, s) =>
    mix(split(b), split(s)).reduce((word, value, i) => word | ((255 * value) << SHIFTS[i]!), 0);
}

/** In the order of their numbers in a file, from 1. */
const MIXES: Readonly<Record<string, Mix>> = {
  multiply: byChannel(multiply),
  screen: byChannel(screen),
  overlay: byChannel((b, s) => hardLight(s, b)),
  darken: byChannel(Math.min),
  lighten: byChannel(Math.max),
  colorDodge: byChannel((b, s) => divide(b, 255 - s)),
  colorBurn: byChannel((b, s) => 255 - divide(255 - b, s)),
  hardLight: byChannel(hardLight),
  softLight: byChannel(softLight),
  difference: byChannel((b, s) => Math.abs(b - s)),
  exclusion: byChannel((b, s) => b + s - 2 * multiply(b, s)),
  hue: byColor((b, s) => withLuminosity(withSaturation(s, saturation(b)), luminosity(b))),
  saturation: byColor((b, s) => withLuminosity(withSaturation(b, saturation(s)), luminosity(b))),
  color: byColor((b, s) => withLuminosity(s, luminosity(b))),
  luminosity: byColor((b, s) => withLuminosity(b, luminosity(s))),
  addition: byChannel((b, s) => Math.min(b + s, 255)),
  subtract: byChannel((b, s) => Math.max(b - s, 0)),
  divide: byChannel(divide),
};
const NAMES = ['normal', ...Object.keys(MIXES)];
/** A greyscale file draws these as normal. */
const NEED_COLOR = ['hue', 'saturation', 'color', 'luminosity'];

export const BLEND_MODE_COUNT: number = NAMES.length;

export function blendOf(mode: number, isGrey: boolean): Blend {
  const mix = MIXES[NAMES[mode]!];
  if (!mix || (isGrey && NEED_COLOR.includes(NAMES[mode]!))) return normal;
  return (backdrop, source, opacity) => {
    const plain = normal(backdrop, source, opacity);
    const under = backdrop >>> 24;
    if (under === 0) return plain;
    // The mode counts for less as the backdrop gets clearer.
    const mixed = normal(backdrop, mix(backdrop, source) | (source & ~RGB), opacity);
    return merge(merge(plain, mixed, under), mixed, multiply(under, multiply(source >>> 24, opacity)));
  };
}

function normal(backdrop: number, source: number, opacity: number): number {
  const under = backdrop >>> 24;
  const over = multiply(source >>> 24, opacity);
  if (under === 0 || over === 255) return (source & RGB) | (over << 24);
  const alpha = over + under - multiply(under, over);
  let result = alpha << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const from = (backdrop >> shift) & 255;
    result |= (from + Math.trunc(((((source >> shift) & 255) - from) * over) / alpha)) << shift;
  }
  return result;
}

/** Moves one colour towards another of the same alpha. */
function merge(first: number, second: number, amount: number): number {
  let result = first & ~RGB;
  for (let shift = 0; shift < 24; shift += 8) {
    const from = (first >> shift) & 255;
    result |= (from + multiply(((second >> shift) & 255) - from, amount)) << shift;
  }
  return result;
}
