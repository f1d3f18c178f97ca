import { fail, suggest } from '../../core/errors/index.ts';
import { clamp, Color } from '../../core/math/index.ts';

const NAMES = [
  'default',
  'black',
  'red',
  'green',
  'yellow',
  'blue',
  'magenta',
  'cyan',
  'white',
  'gray',
  'brightRed',
  'brightGreen',
  'brightYellow',
  'brightBlue',
  'brightMagenta',
  'brightCyan',
  'brightWhite',
] as const;

/** The terminal's own text or background colour, or one of the 16 in the player's theme. */
export type ColorName = (typeof NAMES)[number];

/** A {@link ColorName}, '#rgb', '#rrggbb' or a `Color`. Alpha is ignored. */
export type Paint = ColorName | (string & {}) | Readonly<Color>;

/** How cells look. What is left out comes from the enclosing span or the region, and the background from beneath. */
export interface Style {
  color?: Paint;
  background?: Paint;
  bold?: boolean;
  dim?: boolean;
  italic?: boolean;
  underline?: boolean;
  /** Swaps the two colours. Unlike a background, it shows when colour is off. */
  inverse?: boolean;
  strike?: boolean;
}

// A packed colour is an index into NAMES, or RGB with 24 bits below it.
// An ink is a packed colour with attributes above it, and a paper is a packed background.
export const RGB = 1 << 24;
export const COLOR = (1 << 25) - 1;
export const BOLD = 1 << 25;
export const DIM = 1 << 26;
export const ITALIC = 1 << 27;
export const UNDERLINE = 1 << 28;
export const INVERSE = 1 << 29;
export const STRIKE = 1 << 30;

/** The paper that leaves a cell's background as it is. */
export const BENEATH = -1;

const ATTRIBUTES = {
  bold: BOLD,
  dim: DIM,
  italic: ITALIC,
  underline: UNDERLINE,
  inverse: INVERSE,
  strike: STRIKE,
};

/** A game that computes its colours as strings would otherwise fill the cache for ever. */
const MOST_PARSED = 4096;
const parsed = new Map<string, number>();

/** `ink`, as `style` changes it. */
export function inkOf(style: Style | undefined, ink: number): number {
  if (style === undefined) return ink;
  const { color, bold, dim, italic, underline, inverse, strike } = style;
  if (color !== undefined) ink = (ink & ~COLOR) | pack(color);
  if (bold !== undefined) ink = bold ? ink | BOLD : ink & ~BOLD;
  if (dim !== undefined) ink = dim ? ink | DIM : ink & ~DIM;
  if (italic !== undefined) ink = italic ? ink | ITALIC : ink & ~ITALIC;
  if (underline !== undefined) ink = underline ? ink | UNDERLINE : ink & ~UNDERLINE;
  if (inverse !== undefined) ink = inverse ? ink | INVERSE : ink & ~INVERSE;
  if (strike !== undefined) ink = strike ? ink | STRIKE : ink & ~STRIKE;
  return ink;
}

/** `paper`, as `style` changes it. */
export function paperOf(style: Style | undefined, paper: number): number {
  return style?.background === undefined ? paper : pack(style.background);
}

/** The style that gives this ink and paper, with defaults left out. */
export function styleOf(ink: number, paper: number): Style {
  const style: Style = {};
  if (ink & COLOR) style.color = unpack(ink & COLOR);
  if (paper > 0) style.background = unpack(paper);
  for (const [name, bit] of Object.entries(ATTRIBUTES)) {
    if (ink & bit) style[name as keyof typeof ATTRIBUTES] = true;
  }
  return style;
}

function pack(paint: Paint): number {
  if (typeof paint !== 'string') return RGB | (byte(paint.r) << 16) | (byte(paint.g) << 8) | byte(paint.b);
  let packed = parsed.get(paint);
  if (packed === undefined) {
    packed = paint.startsWith('#') ? pack(Color.parse(paint)) : named(paint);
    if (parsed.size === MOST_PARSED) parsed.clear();
    parsed.set(paint, packed);
  }
  return packed;
}

function named(name: string): number {
  const index = NAMES.indexOf(name as ColorName);
  if (index < 0) {
    fail(
      'color-invalid',
      `${JSON.stringify(name)} is not a colour.`,
      `${suggest(name, NAMES)} Any other is written #rrggbb.`,
    );
  }
  return index;
}

function unpack(packed: number): string {
  return NAMES[packed] ?? `#${(packed ^ RGB).toString(16).padStart(6, '0')}`;
}

function byte(channel: number): number {
  return Math.round(clamp(channel, 0, 1) * 255);
}
