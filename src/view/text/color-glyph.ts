import { LARGEST_GLYPH, type ColorLayer } from '../../core/formats/index.ts';
import { PICTURE_TEXELS_PER_EM, type GlyphImage } from './atlas.ts';
import { boundsOf, eachSpan, flatten, type Outline } from './outline.ts';

const LINES_PER_TEXEL = 4;

/** Paints a colour font's glyph, the same on every machine. */
export function paintLayers(
  layers: readonly ColorLayer[],
  outlineOf: (glyph: number) => Outline,
  unitsPerEm: number,
): GlyphImage | undefined {
  const em = PICTURE_TEXELS_PER_EM;
  const scale = em / unitsPerEm;
  const shapes = layers.map(({ glyph, place: [xx, yx, xy, yy, dx, dy] }) =>
    flatten(outlineOf(glyph), [xx * em, -yx * em, xy * em, -yy * em, dx * scale, -dy * scale]),
  );
  const box = boundsOf(shapes.flat(), 1);
  const { left, top, width, height } = box;
  if (!(width > 0 && Math.max(width, height) <= LARGEST_GLYPH)) return undefined;
  const canvas = new Float32Array(width * height * 4);
  const covered = new Float32Array(width);
  const cover = (from: number, to: number): void => {
    for (let x = Math.floor(from); x < to; x++)
      covered[x - left]! += (Math.min(to, x + 1) - Math.max(from, x)) / LINES_PER_TEXEL;
  };
  const color = [0, 0, 0, 0];
  layers.forEach((layer, index) => {
    const shape = shapes[index]!;
    const rows = boundsOf(shape, 0);
    for (let y = rows.top; y < rows.top + rows.height; y++) {
      covered.fill(0);
      for (let line = 0.5; line < LINES_PER_TEXEL; line++) eachSpan(shape, y + line / LINES_PER_TEXEL, cover);
      for (let x = 0, at = (y - top) * width * 4; x < width; x++, at += 4) {
        if (covered[x] === 0) continue;
        colorAt(layer, (left + x + 0.5) / scale, -(y + 0.5) / scale, color);
        const alpha = (covered[x]! * color[3]!) / 255;
        for (let i = 0; i < 4; i++) canvas[at + i]! += ((i < 3 ? color[i]! : 255) - canvas[at + i]!) * alpha;
      }
    }
  });
  const pixels = new Uint8Array(new Uint8ClampedArray(canvas).buffer);
  return { ...box, texelsPerEm: em, reach: 0, look: 'colored', pixels };
}

function colorAt({ stops, gradient, radial }: ColorLayer, x: number, y: number, out: number[]): void {
  let offset = 0;
  if (gradient) {
    offset = gradient[0] * x + gradient[2] * y + gradient[4];
    if (radial) offset = Math.hypot(offset, gradient[1] * x + gradient[3] * y + gradient[5]);
  }
  let next = 0;
  while (next < stops.length - 1 && stops[next]![0]! < offset) next++;
  const from = stops[Math.max(0, next - 1)]!;
  const to = stops[next]!;
  const t = to[0]! > from[0]! ? Math.min(1, (offset - from[0]!) / (to[0]! - from[0]!)) : 1;
  for (let i = 1; i <= 4; i++) out[i - 1] = from[i]! + (to[i]! - from[i]!) * t;
}
