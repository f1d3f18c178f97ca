import type { Rect } from '../../core/spatial/index.ts';
import { overlap } from './focus.ts';
import type { UiLayer } from './layer.ts';
import { stateOf, type UiNode } from './node.ts';
import { styleOfPart } from './parts.ts';
import { Pen } from './pen.ts';
import type { Picture } from './picture.ts';
import { AXES } from './scroller.ts';
import { clamp, sidesOf } from './style.ts';

/** Of what is being carried: what stays behind, and how far it hangs off a zone that the focus holds it over. */
const LEFT_BEHIND = 0.25;
const HANG = 14;
/** Between a scroll bar and the edge. */
const BAR_MARGIN = 4;

const grown = ({ x, y, width, height }: Rect, by: number): Rect => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

export function paintLayer(picture: Picture, layer: UiLayer): void {
  const { region, root, carry, focused, options, tooltip } = layer;
  const pen = new Pen(picture, layer);
  const paintAt = (node: UiNode, x: number, y: number) => {
    pen.x = x + (layer.offsetX || 0);
    pen.y = y + (layer.offsetY || 0);
    paintNode(pen, node);
  };
  picture.clip = region;
  picture.opacity = clamp(layer.opacity, 0, 1);
  if (!(picture.opacity > 0)) return;
  if (options.backdrop)
    picture.box(region, pen.color(options.backdrop === true ? 'backdrop' : options.backdrop), 0);
  paintAt(root, 0, 0);
  // A field that is being edited marks itself.
  if (focused && layer.rings(focused) && !(focused.lit && focused.props.role === 'textbox'))
    paintRing(pen, focused);
  if (carry) {
    const { x, y } = carry.at ?? (focused ?? carry.source).bounds;
    const hang = carry.at ? 0 : HANG;
    paintAt(carry.source, x + hang, y - hang);
  }
  const tip = tooltip.placed();
  if (tip) paintAt(tip, tip.x, tip.y);
}

/** The pen is at its top left, and is left there. */
function paintNode(pen: Pen, node: UiNode): void {
  const { picture, x, y } = pen;
  const { props, width, height, lettering, scroller } = node;
  const { clip, opacity } = picture;
  const rect = { x: 0, y: 0, width, height };
  const own = opacity * clamp(props.opacity ?? 1, 0, 1);
  if (own === 0) return;
  picture.opacity = own;
  pen.box(rect, props);
  if (props.clip || scroller)
    picture.clip = overlap(clip, grown(pen.toPixels(rect), -pen.wholePixels(props.border ?? 0)));
  node.behavior.paint?.(pen);
  if (props.mark) {
    const pixels = pen.toPixels(rect);
    const points = props.mark.map((at, i) =>
      i % 2 ? at * pixels.height : (node.rtl ? 1 - at : at) * pixels.width,
    );
    picture.mark(pixels, pen.color(node.heritage.color ?? 'text'), pixels.height / 10, points);
  }
  if (lettering) {
    const placed = lettering.placed();
    pen.text(placed.layout, placed.x, placed.y);
  }
  for (const child of node.children) {
    if (child.props.hidden) continue;
    pen.x = x + child.shiftX;
    pen.y = y + child.shiftY;
    picture.opacity = child === pen.layer.carry?.source ? own * LEFT_BEHIND : own;
    paintNode(pen, child);
  }
  pen.x = x;
  pen.y = y;
  picture.opacity = own;
  if (scroller) paintBars(pen, node);
  picture.clip = clip;
  picture.opacity = opacity;
}

function paintBars(pen: Pen, { scroller, theme, width, height, rtl }: UiNode): void {
  for (const axis of AXES) {
    if (!scroller!.range(axis)) continue;
    const style = styleOfPart('scrollBar', { ...stateOf(0), pressed: scroller!.held === 'bar' }, theme);
    const thickness = Number(style.width) || 0;
    const { start, length } = scroller!.thumb(axis);
    const inset = BAR_MARGIN + thickness;
    if (axis)
      pen.box({ x: rtl ? BAR_MARGIN : width - inset, y: start, width: thickness, height: length }, style);
    else pen.box({ x: start, y: height - inset, width: length, height: thickness }, style);
  }
}

/** Over everything in the layer. It may reach its own width past what clips its control. */
function paintRing(pen: Pen, node: UiNode): void {
  const { picture, layer } = pen;
  const { clip, opacity } = picture;
  const style = styleOfPart('focusRing', stateOf(0), node.theme);
  const reach = pen.wholePixels(sidesOf(style.margin)[0]) + pen.wholePixels(style.border ?? 0);
  pen.x = layer.offsetX || 0;
  pen.y = layer.offsetY || 0;
  for (let around = node.parent; around; around = around.parent) {
    picture.opacity *= clamp(around.props.opacity ?? 1, 0, 1);
    if (around.scroller || around.props.clip)
      picture.clip = overlap(picture.clip, grown(pen.toPixels(around.bounds), reach));
  }
  const radius = (style.radius ?? node.props.radius ?? 0) * layer.region.scale;
  const edge = pen.wholePixels(style.border ?? 0);
  picture.box(
    grown(pen.toPixels(node.bounds), reach),
    pen.color(style.fill),
    radius && radius + reach,
    edge,
    pen.color(style.borderColor),
  );
  picture.clip = clip;
  picture.opacity = opacity;
}
