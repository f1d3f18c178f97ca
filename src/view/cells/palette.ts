import { RGB } from './style.ts';

/** Bits of colour, as `getColorDepth` gives them: true colour, 256, 16 or none. 0 also drops bold and the like. */
export type ColorDepth = 24 | 8 | 4 | 1 | 0;

// A reduced colour is 0 for the default, RGB with 24 bits, or one more than an index into the terminal's palette.
const BLACK = 1;
const WHITE = 8;
const GRAY = 9;
const BRIGHT_WHITE = 16;
const BRIGHT = 8;

/** Each channel's levels in the cube of colours 16 to 231. */
const CUBE = [0, 95, 135, 175, 215, 255];

/** The nearest to a packed colour that the terminal has. */
export function reduce(color: number, depth: ColorDepth): number {
  if (depth < 4) return 0;
  if (depth === 24 || color < RGB) return color;
  const red = (color >> 16) & 255;
  const green = (color >> 8) & 255;
  const blue = color & 255;
  return depth === 8 ? nearestOf256(red, green, blue) : nearestOf16(red, green, blue);
}

/** A colour that can be read on a reduced background, for text that was reduced to the same one. */
export function readableOn(paper: number): number {
  if (paper > 232) return paper < 250 ? paper + 3 : paper - 3;
  return paper === BLACK || paper === 17 ? GRAY : BLACK;
}

/** The SGR parameters that select a reduced colour. `base` is 30 for text and 40 for a background. */
export function colorCode(color: number, base: 30 | 40): string {
  if (color === 0) return `${base + 9}`;
  if (color >= RGB) return `${base + 8};2;${(color >> 16) & 255};${(color >> 8) & 255};${color & 255}`;
  if (color > BRIGHT_WHITE) return `${base + 8};5;${color - 1}`;
  return `${color < GRAY ? base + color - BLACK : base + 60 + color - GRAY}`;
}

/** The first 16 are passed over, since themes change them. */
function nearestOf256(red: number, green: number, blue: number): number {
  const [r, g, b] = [cubeStep(red), cubeStep(green), cubeStep(blue)];
  const step = Math.min(23, Math.max(0, Math.round(((red + green + blue) / 3 - 8) / 10)));
  const gray = 8 + 10 * step;
  const toCube = (CUBE[r]! - red) ** 2 + (CUBE[g]! - green) ** 2 + (CUBE[b]! - blue) ** 2;
  const toGray = (gray - red) ** 2 + (gray - green) ** 2 + (gray - blue) ** 2;
  return 1 + (toGray < toCube ? 232 + step : 16 + 36 * r + 6 * g + b);
}

function cubeStep(channel: number): number {
  return channel < 48 ? 0 : Math.max(1, Math.round((channel - 55) / 40));
}

/** By hue, because themes keep the hues and little else, and because by distance most soft colours are grey. */
function nearestOf16(red: number, green: number, blue: number): number {
  const most = Math.max(red, green, blue);
  const least = Math.min(red, green, blue);
  if (most < 72) return BLACK;
  if (most - least < 56) return most < 160 ? GRAY : most < 232 ? WHITE : BRIGHT_WHITE;
  const middle = (most + least) / 2;
  const hue = (red > middle ? 1 : 0) | (green > middle ? 2 : 0) | (blue > middle ? 4 : 0);
  return BLACK + hue + (most > 215 ? BRIGHT : 0);
}
