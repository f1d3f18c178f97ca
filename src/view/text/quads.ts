import type { Table } from '../render/index.ts';
import type { Cell, GlyphAtlas } from './atlas.ts';
import type { GlyphSource } from './face.ts';
import { REACH } from './field.ts';
import type { TextLayout } from './layout.ts';
import type { Look } from './look.ts';

/** Where a layout's quads go, and what they carry. */
export interface QuadOptions {
  /** Of the layout's top left. */
  readonly x: number;
  readonly y: number;
  /** Each quad's last word. */
  readonly tag?: number | undefined;
  /** A packed colour that multiplies every quad's. */
  readonly tint?: number | undefined;
  /** The size of the canvas's pixel, if baselines are to lie between two. */
  readonly pixel?: number | undefined;
}

/** A rectangle as four floats; then two words for `shadeGlyph`, a packed colour and the tag. */
export const TEXELS_PER_QUAD = 2;

const [SHADOW, OUTLINE, FILL] = [0, 1, 2];
/** glyph.wesl agrees. */
const [SHARP, ROUND, SMOOTH_PICTURE, PIXEL_PICTURE] = [0, 1, 2, 3];
/** In ems: the part of a field's margin that smoothing the edge needs, down to 6 pixels an em. */
const EDGE = 0.085;
/** The most that an outline can add, which leaves room for smoothing it. */
const MOST_GROWTH = REACH * 0.85;
const OPAQUE_WHITE = -1;

/** Appends shadows, then outlines, then letters, so that no effect covers a neighbour. */
export function writeQuads(atlas: GlyphAtlas, layout: TextLayout, table: Table, options: QuadOptions): void {
  if (layout.pending) return;
  const first = table.count;
  let hasShadow = false;
  let hasOutline = false;
  for (const look of layout.looks) {
    hasShadow ||= look.shadow >>> 24 > 0;
    hasOutline ||= look.outlineWidth > 0;
  }
  if (hasShadow) writeLayer(atlas, layout, table, options, SHADOW);
  if (hasOutline) writeLayer(atlas, layout, table, options, OUTLINE);
  writeLayer(atlas, layout, table, options, FILL);
  table.touch(first, table.count);
}

function writeLayer(
  atlas: GlyphAtlas,
  layout: TextLayout,
  table: Table,
  options: QuadOptions,
  layer: number,
): void {
  const { glyphs, places, looks, count } = layout;
  const { tag = 0, tint = OPAQUE_WHITE, pixel = 0 } = options;
  let look: Look | undefined;
  let source: GlyphSource | undefined;
  let slanted = false;
  let color = 0;
  let growth = 0;
  let blur = 0;
  let left = 0;
  let top = 0;
  table.reserve(count * TEXELS_PER_QUAD);
  for (let i = 0; i < count; i++) {
    const glyph = glyphs[i]!;
    const own = looks[places[i * 3 + 2]! | 0]!;
    if (own !== look || glyph.source !== source) {
      look = own;
      source = glyph.source;
      slanted = own.chain.slants(source);
      color =
        layer === FILL ? own.color : layer === SHADOW ? own.shadow : own.outlineWidth > 0 ? own.outline : 0;
      if (tint !== OPAQUE_WHITE) color = multiply(color, tint);
      growth = Math.min(MOST_GROWTH, own.chain.growthOf(source) + (layer === FILL ? 0 : own.outlineWidth));
      blur = layer === SHADOW ? Math.min(own.shadowBlur, REACH - growth) : 0;
      left = options.x + (layer === SHADOW ? own.snap(own.shadowX * own.size) : 0);
      top = layer === SHADOW ? own.snap(own.shadowY * own.size) : 0;
    }
    if (color >>> 24 === 0) continue;
    let cell = slanted ? glyph.slanted : glyph.upright;
    if (cell !== null && cell?.epoch !== atlas.epoch) cell = atlas.cellOf(glyph, slanted);
    if (!cell) continue;
    const x = left + places[i * 3]!;
    const baseline = options.y + places[i * 3 + 1]!;
    const y = top + (pixel > 0 ? Math.round(baseline / pixel) * pixel : baseline);
    const { size } = own;
    if (cell.look === 'field') put(table, cell, x, y, size, growth, blur, color, tag);
    else if (layer === FILL) {
      const ink = cell.look === 'colored' ? (color & 0xff000000) | (tint & 0xffffff) : color;
      put(table, cell, x, y, size, 0, 0, ink, tag);
    } else if (layer === SHADOW) put(table, cell, x, y, size, 0, 0, color, tag);
    else if (cell.look !== 'colored') {
      // A picture has no distances, so its outline is a ring of copies.
      const step = own.snap(own.outlineWidth * size) || size * cell.emsPerTexel;
      table.reserve((8 + count) * TEXELS_PER_QUAD);
      for (let k = 0; k < 9; k++)
        if (k !== 4)
          put(
            table,
            cell,
            x + ((k % 3) - 1) * step,
            y + (Math.floor(k / 3) - 1) * step,
            size,
            0,
            0,
            color,
            tag,
          );
    }
  }
}

/** `growth` and `blur` are in ems. The quad leaves out what they don't need of the cell's margin. */
function put(
  table: Table,
  cell: Cell,
  x: number,
  y: number,
  size: number,
  growth: number,
  blur: number,
  color: number,
  tag: number,
): void {
  const { ints, floats } = table;
  const { reach, look } = cell;
  const at = table.count * 4;
  const texel = size * cell.emsPerTexel;
  const spare = (reach * Math.max(0, 1 - (EDGE + growth + blur) / REACH)) | 0;
  const width = cell.width - 2 * spare;
  const height = cell.height - 2 * spare;
  const mode =
    look === 'field' ? (growth > 0 ? ROUND : SHARP) : look === 'pixels' ? PIXEL_PICTURE : SMOOTH_PICTURE;
  floats[at] = x + (cell.left + spare) * texel;
  floats[at + 1] = y + (cell.top + spare) * texel;
  floats[at + 2] = width * texel;
  floats[at + 3] = height * texel;
  ints[at + 4] = (cell.x + spare) | ((cell.y + spare) << 12) | ((blur * (255 / REACH) + 0.5) << 24);
  ints[at + 5] =
    width | (height << 9) | (mode << 18) | (reach << 20) | ((growth * (127 / REACH) + 0.5) << 25);
  ints[at + 6] = color;
  ints[at + 7] = tag;
  table.count += TEXELS_PER_QUAD;
}

function multiply(a: number, b: number): number {
  let product = 0;
  for (let shift = 0; shift < 32; shift += 8)
    product |= ((((a >>> shift) & 255) * ((b >>> shift) & 255) + 127) / 255) << shift;
  return product;
}
