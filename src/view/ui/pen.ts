import type { Rect } from '../../core/spatial/index.ts';
import { packColor } from '../render/index.ts';
import type { TextLayout } from '../text/index.ts';
import type { UiLayer } from './layer.ts';
import type { Picture } from './picture.ts';
import { sidesOf, type Paint, type Style } from './style.ts';

/** Draws in a layer's units, from an origin that moves from node to node. Every edge falls between pixels. */
export class Pen {
  x = 0;
  y = 0;
  readonly picture: Picture;
  readonly layer: UiLayer;

  constructor(picture: Picture, layer: UiLayer) {
    this.picture = picture;
    this.layer = layer;
  }

  toPixels({ x, y, width, height }: Rect): Rect {
    const { region } = this.layer;
    const { scale } = region;
    const left = region.x + (this.x + x) * scale;
    const top = region.y + (this.y + y) * scale;
    // Edges are rounded, so that neighbours meet. Only a square keeps its size, or a circle would be an egg.
    const across = (start: number, size: number) => {
      const pixels =
        width === height ? Math.round(size * scale) : Math.round(start + size * scale) - Math.round(start);
      return size > 0 ? Math.max(1, pixels) : 0;
    };
    return {
      x: Math.round(left),
      y: Math.round(top),
      width: across(left, width),
      height: across(top, height),
    };
  }

  /** A length that is never lost altogether. */
  wholePixels(length: number): number {
    return length > 0 ? Math.max(1, Math.round(length * this.layer.region.scale)) : 0;
  }

  color(paint: Paint | undefined): number {
    const { ui } = this.layer;
    return paint ? packColor(ui.colorOf(paint, ui.theme)) : 0;
  }

  /** A shadow, a fill, an image and a border, as far as the style has them. */
  box(rect: Rect, style: Style): void {
    const { fill, border = 0, borderColor = 'line', radius = 0, shadow, image } = style;
    if (!(fill || border || shadow || image)) return;
    const { picture } = this;
    const { scale } = this.layer.region;
    const pixels = this.toPixels(rect);
    if (shadow) {
      const { blur, x = 0, y = 0, color = 'shadow' } = shadow;
      const cast = { ...pixels, x: pixels.x + x * scale, y: pixels.y + y * scale };
      picture.box(cast, this.color(color), (radius + blur / 2) * scale, 0, 0, Math.max(0.5, blur * scale));
    }
    const edge = this.wholePixels(border);
    if (fill || edge) picture.box(pixels, this.color(fill), radius * scale, edge, this.color(borderColor));
    if (image) this.#image(pixels, style);
  }

  text(layout: TextLayout, x: number, y: number): void {
    const { scale } = this.layer.region;
    const rect = this.toPixels({ x, y, width: layout.width, height: layout.height });
    // Lines are aligned within a width that may be greater than theirs.
    if (this.picture.shows({ ...rect, x: this.picture.clip.x, width: 1 }))
      this.picture.text(layout, rect.x, rect.y, scale);
  }

  #image(rect: Rect, { image, frame = 0, slice, sliceScale = 1, fit, tint = '#fff' }: Style): void {
    const { picture } = this;
    const size = picture.sizeOf(image!, frame);
    if (fit === 'contain' && !slice) {
      const scale = Math.min(rect.width / size.width, rect.height / size.height);
      const [width, height] = [Math.round(size.width * scale), Math.round(size.height * scale)];
      rect = {
        x: rect.x + ((rect.width - width) >> 1),
        y: rect.y + ((rect.height - height) >> 1),
        width,
        height,
      };
    }
    const [top, right, bottom, left] = sidesOf(slice);
    const cut = (start: number, length: number, whole: number, before: number, after: number) => {
      // Edges that don't fit are squeezed.
      const scale = Math.min(sliceScale * this.layer.region.scale, length / (before + after));
      const drawn = [0, Math.round(before * scale), Math.round(length - after * scale), length];
      const read = [0, before, whole - after, whole];
      return [0, 1, 2].map(
        (i) => [start + drawn[i]!, drawn[i + 1]! - drawn[i]!, read[i]!, read[i + 1]! - read[i]!] as const,
      );
    };
    for (const [y, height, v, tall] of cut(rect.y, rect.height, size.height, top, bottom))
      for (const [x, width, u, wide] of cut(rect.x, rect.width, size.width, left, right))
        picture.image({ x, y, width, height }, this.color(tint), image!, frame, {
          x: u,
          y: v,
          width: wide,
          height: tall,
        });
  }
}
