// A cooked font is a count of sections, the end of each, and then the sections, each deflated by itself, so that
// only what is shown is unpacked. A section is a row of signed numbers of seven bits to a byte.

export const INDEX_SECTION = 0;
/** What the shaper reads: an OpenType file without outlines. It is empty if no character needs shaping. */
export const TABLES_SECTION = 1;
export const FIRST_BLOCK_SECTION = 2;
export const GLYPHS_PER_BLOCK = 256;

/** What a glyph's record starts with. */
export const GLYPH_RECORD = { outline: 0, picture: 1, layers: 2 } as const;
/** An outline's steps. `flow` is a quadratic curve that ends halfway to the next one's control point. */
export const OUTLINE_STEP = { move: 0, line: 1, quadratic: 2, cubic: 3, flow: 4 } as const;
/** By step. */
export const POINTS_OF_STEP = [1, 1, 2, 3, 1] as const;

/** As in SVG: xx, yx, xy, yy, dx and dy. */
export type Affine = readonly [number, number, number, number, number, number];

/** One fill of a colour glyph, in the font's units. */
export interface ColorLayer {
  /** Whose outline it fills. */
  readonly glyph: number;
  readonly place: Affine;
  /** An offset, then sRGB and alpha from 0 to 255. A plain colour has one. */
  readonly stops: readonly (readonly number[])[];
  /** To a space in which the offset is x, or for `radial` the distance from the origin. */
  readonly gradient?: Affine;
  readonly radial?: boolean;
}

/** Outlines lie on a grid that has at least a thousand steps to the em. */
export function stepsPerUnit(unitsPerEm: number): number {
  return Math.ceil(1000 / unitsPerEm);
}

/** In texels a side. */
export const LARGEST_GLYPH = 511;

/** A copy of RGBA bytes as a glyph's picture has them. */
export function premultiply(straight: ArrayLike<number>): Uint8Array {
  return Uint8Array.from(straight, (value, i) =>
    i % 4 === 3 ? value : Math.round((value * straight[i | 3]!) / 255),
  );
}

/** Latin, Greek, Cyrillic, punctuation and symbols: each is a grapheme of its own, and reads from the left. */
export function isPlain(code: number): boolean {
  if (code < 0x530) return code < 0x300 || (code >= 0x370 && (code < 0x483 || code > 0x489));
  if (code < 0x2100)
    return (
      (code >= 0x1e00 && code <= 0x200b) ||
      (code >= 0x2010 && code <= 0x2027) ||
      (code >= 0x202f && code <= 0x205f) ||
      (code >= 0x2070 && code < 0x20d0)
    );
  return code < 0x2c00 || (code >= 0xe000 && code < 0xf900);
}

/** Whether its script's letters change with their neighbours, or take marks that a font must place. */
export function isComplex(code: number): boolean {
  return (
    (code >= 0x590 && code < 0x1d00) ||
    (code >= 0xa800 && code < 0xac00) ||
    (code >= 0xfb1d && code < 0xfe00) ||
    (code >= 0xfe70 && code < 0xfefd) ||
    (code >= 0x10800 && code < 0x12000) ||
    (code >= 0x1e800 && code < 0x1ef00)
  );
}
