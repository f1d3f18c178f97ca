import { LARGEST_GLYPH, premultiply } from '../../core/formats/index.ts';
import { PICTURE_TEXELS_PER_EM, type GlyphImage } from './atlas.ts';
import { isEmoji } from './characters.ts';
import { Glyph, type GlyphSource } from './face.ts';

/** Players can type without end, so past this many graphemes it starts afresh. */
const MOST_GRAPHEMES = 4096;

/** The last resort: graphemes as the player's machine draws them, which differs from one to the next. */
export class SystemFace {
  readonly #glyphs = new Map<string, Glyph>();
  #context: CanvasRenderingContext2D | undefined;

  glyphOf(grapheme: string): Glyph {
    let glyph = this.#glyphs.get(grapheme);
    if (!glyph) {
      const source: GlyphSource = {
        facts: { weight: 400, italic: false, bitmap: 'linear' },
        draw: () => this.#draw(grapheme),
      };
      glyph = new Glyph(source, 0, this.#pen().measureText(grapheme).width / PICTURE_TEXELS_PER_EM);
      if (this.#glyphs.size === MOST_GRAPHEMES) this.#glyphs.clear();
      this.#glyphs.set(grapheme, glyph);
    }
    return glyph;
  }

  #pen(): CanvasRenderingContext2D {
    if (this.#context) return this.#context;
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = LARGEST_GLYPH;
    const context = (this.#context = canvas.getContext('2d', { willReadFrequently: true })!);
    context.font = `${PICTURE_TEXELS_PER_EM}px sans-serif`;
    context.fillStyle = '#fff';
    return context;
  }

  #draw(grapheme: string): GlyphImage | undefined {
    const pen = this.#pen();
    const ink = pen.measureText(grapheme);
    const left = -Math.ceil(ink.actualBoundingBoxLeft) - 2;
    const top = -Math.ceil(ink.actualBoundingBoxAscent) - 2;
    const width = Math.min(LARGEST_GLYPH, Math.ceil(ink.actualBoundingBoxRight) + 2 - left);
    const height = Math.min(LARGEST_GLYPH, Math.ceil(ink.actualBoundingBoxDescent) + 2 - top);
    if (!(width > 0 && height > 0)) return undefined;
    pen.clearRect(0, 0, LARGEST_GLYPH, LARGEST_GLYPH);
    pen.fillText(grapheme, -left, -top);
    const pixels = premultiply(pen.getImageData(0, 0, width, height).data);
    const look = isEmoji(grapheme) ? 'colored' : 'smooth';
    return { left, top, width, height, texelsPerEm: PICTURE_TEXELS_PER_EM, reach: 0, look, pixels };
  }
}
