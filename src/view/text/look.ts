import type { TextAlign, TextDirection } from '../../sim/appearance/index.ts';
import type { FontChain } from './chain.ts';

/** A span's style with nothing left open. Colours are packed, and lengths other than `size` are in ems. */
export class Look {
  chain: FontChain;
  /** Where its span ends in the text. */
  end = 0;
  size = 0;
  color = 0;
  letterSpacing = 0;
  /** At 0 it is the font's. */
  lineHeight = 0;
  outline = 0;
  outlineWidth = 0;
  shadow = 0;
  shadowX = 0;
  shadowY = 0;
  shadowBlur = 0;

  constructor(chain: FontChain) {
    this.chain = chain;
  }

  /** From the top of its line to the baseline. Leading is shared between above and below. */
  get above(): number {
    const { ascent, descent, lineHeight, first } = this.chain;
    const above = ((this.lineHeight || lineHeight) + ascent - descent) / 2;
    return this.size * (first.bitmap ? Math.round(above * first.unitsPerEm) / first.unitsPerEm : above);
  }

  get height(): number {
    return this.size * (this.lineHeight || this.chain.lineHeight);
  }

  /** Moves a length to a whole pixel of a bitmap font, which would blur or tear between two. */
  snap(length: number): number {
    const { bitmap, unitsPerEm } = this.chain.first;
    const pixel = this.size / unitsPerEm;
    return bitmap && pixel > 0 ? Math.round(length / pixel) * pixel : length;
  }
}

/** How a whole text is set. */
export interface Flow {
  align: TextAlign;
  direction: TextDirection;
  language: string;
  /** Either may be infinite. */
  width: number;
  maxLines: number;
  ellipsis: boolean;
}

export function createFlow(): Flow {
  return {
    align: 'start',
    direction: 'auto',
    language: '',
    width: Infinity,
    maxLines: Infinity,
    ellipsis: false,
  };
}

/** How much of a line's spare room goes on its left. */
export function shareOnLeft(align: TextAlign, rtl: boolean): number {
  if (align === 'center') return 0.5;
  return align === 'right' || align === (rtl ? 'start' : 'end') ? 1 : 0;
}

/** In ems. The atlas holds no distances for a wider one. A bitmap font has no limit. */
const WIDEST_OUTLINE = 0.14;

export function warnOfRanges(
  { size, outlineWidth, chain }: Look,
  to: { warn(code: string, message: string, fields: { value: number }): void },
): void {
  if (size < 0)
    to.warn('text-style-invalid', "A text's size is negative. Give one above 0.", { value: size });
  // A column rounds the limit itself up.
  if (!chain.first.bitmap && outlineWidth > Math.fround(WIDEST_OUTLINE))
    to.warn(
      'text-style-invalid',
      `A text's outline is wider than can be drawn. Give its width in ems, up to ${WIDEST_OUTLINE}.`,
      { value: outlineWidth },
    );
}
