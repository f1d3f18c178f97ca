import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { cookedFonts } from './kit.ts';
import { textRig } from './rig.ts';

/** A game on the null back end, with those test fonts. */
export async function nullRig(names = [], { limits, fonts, ...options } = {}) {
  const device = createNullDevice({ canvas: { width: 400, height: 300 }, limits });
  return {
    device,
    ...(await textRig(device, { fonts: { ...(await cookedFonts(...names)), ...fonts }, ...options })),
  };
}

export const linesOf = ({ text, lines }) => lines.map(({ start, end }) => text.slice(start, end));
export const idsOf = ({ glyphs, count }) => glyphs.slice(0, count).map(({ id }) => id);
export const xsOf = ({ places, count }) => Array.from({ length: count }, (_, i) => places[i * 3]);

/** The graphemes as they stand from the left. */
export function seenOrder(layout) {
  const seen = [];
  for (let at = 0; at < layout.text.length; at = layout.next(at))
    seen.push([layout.ranges(at, at + 1)[0].x, layout.text.slice(at, layout.next(at))]);
  return seen
    .sort((a, b) => a[0] - b[0])
    .map(([, grapheme]) => grapheme)
    .join('');
}
