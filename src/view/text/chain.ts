import type { AssetHandle } from '../../core/assets/index.ts';
import { isPlain } from '../../core/formats/index.ts';
import { isUnseen } from './characters.ts';
import type { Face, FontFacts, Glyph, GlyphSource } from './face.ts';
import { covers, type Font, type FontLibrary } from './fonts.ts';

/** Below this, a chain has a table of its first font's glyphs. It reaches past Cyrillic. */
const QUICK_CODES = 0x530;
/** In ems on each side, for each unit of weight that a font lacks. */
const GROWTH_PER_WEIGHT = 0.018 / 300;

/** The fonts in which a style looks for a character, best first. It is good for one version of the library. */
export class FontChain {
  /** The first font's, which give the lines their height whichever font a character comes from. In ems. */
  readonly ascent: number;
  readonly descent: number;
  readonly lineHeight: number;
  readonly first: FontFacts;
  readonly #fonts: readonly Font[];
  readonly #weight: number;
  readonly #italic: boolean;
  readonly #quick: (Glyph | null | undefined)[] = [];

  /** A weight of 0 is that of the first font named. Null names the engine's. */
  constructor(library: FontLibrary, named: readonly (AssetHandle | null)[], weight: number, italic: boolean) {
    const own = [...library.fonts.values()];
    const chosen = named.map((handle) => (handle && library.fonts.get(handle)) || library.defaults[0]!);
    this.#weight = weight || chosen[0]!.facts.weight;
    this.#italic = italic || chosen[0]!.facts.italic;
    const misfit = ({ facts }: Font): number =>
      Math.abs(facts.weight - this.#weight - 1) + (facts.italic === this.#italic ? 0 : 1000);
    const ranked = (fonts: readonly Font[]): Font[] => fonts.toSorted((a, b) => misfit(a) - misfit(b));
    const kinOf = (font: Font): Font[] => {
      if (library.defaults.includes(font)) return ranked(library.defaults);
      const { family, bitmap } = font.facts;
      return ranked([
        font,
        ...own.filter(({ facts }) => !bitmap && !facts.bitmap && facts.family === family),
      ]);
    };
    const spare = ranked(own.filter(({ facts }) => !facts.bitmap));
    this.#fonts = [
      ...new Set([
        ...chosen.flatMap(kinOf),
        ...spare.filter(({ facts }) => !facts.colored && facts.preload),
        ...ranked(library.defaults),
        ...spare.filter(({ facts }) => !facts.colored),
        ...spare,
      ]),
    ];
    const { ascent, descent, lineGap, unitsPerEm } = (this.first = this.#fonts[0]!.facts);
    this.ascent = ascent / unitsPerEm;
    this.descent = -descent / unitsPerEm;
    this.lineHeight = (ascent - descent + lineGap) / unitsPerEm;
  }

  /** The first font, or if it failed the next. Undefined while it is on its way. */
  get face(): Face | null | undefined {
    for (const font of this.#fonts) {
      const face = font.open();
      if (face !== null) return face;
    }
    return null;
  }

  /** The first font with all those characters. Null if none has, and undefined while one that may is on its way. */
  find(codes: readonly number[], colored = false): Face | null | undefined {
    for (const font of this.#fonts) {
      if ((colored && !font.facts.colored) || !codes.every((code) => covers(font.facts, code))) continue;
      const face = font.open();
      if (face === undefined || (face && codes.every((code) => face.has(code)))) return face;
    }
    return null;
  }

  /** The first font's glyph for a plain character that needs no more thought, or else null. */
  quick(code: number): Glyph | null {
    return code < QUICK_CODES ? (this.#quick[code] ?? this.#learn(code)) : null;
  }

  /** How far a glyph is thickened on each side to stand in for a bolder font, in ems. */
  growthOf({ facts }: GlyphSource): number {
    const lacking = this.#weight - facts.weight;
    return lacking >= 200 && !facts.bitmap && !facts.colored ? lacking * GROWTH_PER_WEIGHT : 0;
  }

  /** Whether a glyph leans to stand in for an italic. */
  slants({ facts }: GlyphSource): boolean {
    return this.#italic && !facts.italic && !facts.bitmap;
  }

  #learn(code: number): Glyph | null {
    const quick = this.#quick;
    if (quick[code] === null) return null;
    const face = this.#fonts[0]!.open();
    if (!face) return null;
    while (quick.length <= code) quick.push(undefined);
    const isQuick = face.has(code) && isPlain(code) && !isUnseen(code);
    return (quick[code] = isQuick ? face.glyphOf(code) : null);
  }
}
