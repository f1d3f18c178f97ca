import * as harfbuzz from 'harfbuzzjs';
import { Mat2d } from '../../../core/math/index.ts';
import type { Affine, ColorLayer } from '../../../core/formats/index.ts';

const WHITE = { red: 255, green: 255, blue: 255, alpha: 255 };
const { SRC_OVER, SRC_IN, DEST_OVER } = harfbuzz.PaintCompositeMode;

/** Flattens the glyphs of a COLR table into rows of fills. Blend modes and clips within clips are left out. */
export function layerReader(font: harfbuzz.Font): (glyph: number) => ColorLayer[] {
  const transforms = [Mat2d.create()];
  const clips: (Pick<ColorLayer, 'glyph' | 'place'> | undefined)[] = [];
  const groups: ColorLayer[][] = [];
  const here = (): Mat2d => transforms.at(-1)!;
  const fill = (paint: Omit<ColorLayer, 'glyph' | 'place'>): void => {
    const clip = clips.findLast(Boolean);
    if (clip && paint.stops.length > 0) groups.at(-1)!.push({ ...clip, ...paint });
  };
  /** `frame` leads from the gradient's own space. */
  const fillGradient = (stops: number[][], frame: Mat2d, radial: boolean): void => {
    const { a, b, c, d, tx, ty } = Mat2d.multiply(here(), frame);
    const det = a * d - b * c;
    const inverse = Mat2d.create(
      d / det,
      -b / det,
      -c / det,
      a / det,
      (c * ty - d * tx) / det,
      (b * tx - a * ty) / det,
    );
    fill(
      det === 0
        ? { stops: stops.slice(-1) }
        : { stops, gradient: affineOf(inverse), ...(radial && { radial }) },
    );
  };

  const painter = new harfbuzz.PaintFuncs();
  painter.setPushTransformFunc((xx, yx, xy, yy, dx, dy) =>
    transforms.push(Mat2d.multiply(here(), Mat2d.create(xx, yx, xy, yy, dx, dy))),
  );
  painter.setPopTransformFunc(() => transforms.pop());
  painter.setPushClipGlyphFunc((glyph) => clips.push({ glyph, place: affineOf(here()) }));
  painter.setPushClipRectangleFunc(() => clips.push(undefined));
  painter.setPopClipFunc(() => clips.pop());
  painter.setPushGroupFunc(() => groups.push([]));
  painter.setPopGroupFunc((mode) => {
    const layers = groups.pop()!;
    if (mode === SRC_OVER || mode === SRC_IN) groups.at(-1)!.push(...layers);
    if (mode === DEST_OVER) groups.at(-1)!.unshift(...layers);
  });
  painter.setColorFunc((_, color) => fill({ stops: [stopOf(0, color)] }));
  painter.setLinearGradientFunc((line, x0, y0, x1, y1, x2, y2) =>
    fillGradient(stopsOf(line), Mat2d.create(x1 - x0, y1 - y0, x2 - x0, y2 - y0, x0, y0), false),
  );
  painter.setRadialGradientFunc((line, _x0, _y0, r0, x1, y1, r1) =>
    fillGradient(stopsOf(line, r1 > 0 ? r0 / r1 : 0), Mat2d.create(r1, 0, 0, r1, x1, y1), true),
  );
  painter.setSweepGradientFunc((line) => fill({ stops: stopsOf(line).slice(0, 1) }));

  return (glyph) => {
    if (!font.face.glyphHasColorPaint(glyph) && font.face.getGlyphColorLayers(glyph).length === 0) return [];
    groups.push([]);
    font.paintGlyph(glyph, painter, undefined, 0, WHITE);
    return groups.pop()!;
  };
}

/** `start` is where offset 0 lies. */
function stopsOf({ colorStops }: harfbuzz.ColorLine, start = 0): number[][] {
  return colorStops
    .map(({ offset, color }) => stopOf(start + offset * (1 - start), color))
    .sort((a, b) => a[0]! - b[0]!);
}

function stopOf(offset: number, { red, green, blue, alpha }: harfbuzz.Color): number[] {
  return [brief(offset), red, green, blue, alpha];
}

function affineOf({ a, b, c, d, tx, ty }: Mat2d): Affine {
  return [brief(a), brief(b), brief(c), brief(d), brief(tx), brief(ty)];
}

function brief(value: number): number {
  return Number(value.toPrecision(4));
}
