import type { Color } from '../../core/math/index.ts';
import { grown } from './arrays.ts';
import { Table } from './table.ts';

/*
 * A style is all of a sprite, shape or group but its pose. It stays on the GPU as two texels, and is
 * packed again only when its component is written:
 *
 *     left, bottom, width, height    the untrimmed quad about the pivot, as floats; a flip makes a size negative
 *     frame x and y                  16 bits each
 *     frame width and height         or a shape's outline colour
 *     colour                         sRGB bytes, with straight alpha
 *     flags                          see below
 */

/** Bits 0 to 3 of the flags are the frame's last mip level. */
export const NEAREST = 1 << 4;
/** 0 for a sprite, and otherwise one more than the shape's kind. */
export const KIND_SHIFT = 5;
/** The frame lies in its image a quarter turn clockwise. */
export const ROTATED = 1 << 8;
/**
 * The first of the texels that hold a shape's measures and points. A sprite that has a shader, or a trimmed
 * or rotated frame, has two: the shader's parameters, and the frame's `trim`.
 */
export const EXTRAS_SHIFT = 9;

/** In place of a sheet's index. */
export const SHAPE = -1;
export const GROUP = -2;

/** A material is a shader's asset id, or 0, times this, plus a blend mode. */
export const BLENDS_PER_SHADER = 4;
/** A guest's is negative: the complement of its index times this, plus a kind. */
export const GUEST_KINDS = 256;

/** The styles of every world. Each array is indexed by style, and style 0 stands for none. */
export class Styles {
  readonly table: Table = new Table('styles');
  layer: Int32Array = new Int32Array(0);
  ySort: Uint8Array = new Uint8Array(0);
  sheet: Int32Array = new Int32Array(0);
  material: Int32Array = new Int32Array(0);
  /** How far the quad reaches from its pivot: in image pixels for a sprite, in units for a shape. */
  reach: Float32Array = new Float32Array(0);
  /** The style of the group that it is in, negated if it masks that group. */
  group: Int32Array = new Int32Array(0);
  entity: Float64Array = new Float64Array(0);
  /** Which of the renderer's stages the entity is on. */
  stage: Uint8Array = new Uint8Array(0);
  /** While these stay false, slot order is drawing order, and all is drawn with one pipeline. */
  mayNeedSorting = false;
  mayNeedBatching = false;
  #firstLayer: number | undefined;
  readonly #extras = new Map<number, { at: number; room: number }>();

  constructor() {
    this.create(0);
  }

  /** A style belongs to one slot for good, so there are never more than the slots have needed. */
  create(stage: number): number {
    const style = this.#allocate(2) / 2;
    if (style >= this.layer.length) {
      for (const name of ['layer', 'sheet', 'material', 'group'] as const)
        this[name] = grown(this[name], style + 1);
      for (const name of ['ySort', 'stage'] as const) this[name] = grown(this[name], style + 1);
      this.reach = grown(this.reach, style + 1);
      this.entity = grown(this.entity, style + 1);
    }
    this.stage[style] = stage;
    return style;
  }

  place(style: number, entity: number, layer: number, ySort: number, sheet: number, material: number): void {
    this.entity[style] = entity;
    this.layer[style] = layer;
    this.ySort[style] = ySort;
    this.sheet[style] = sheet;
    this.material[style] = material;
    this.group[style] = 0;
    if (ySort !== 0 || sheet === GROUP || layer !== (this.#firstLayer ??= layer)) this.mayNeedSorting = true;
    if (material !== 0 || sheet === GROUP) this.mayNeedBatching = true;
  }

  /** `margin` is how far it draws beyond the quad. */
  setQuad(style: number, left: number, bottom: number, width: number, height: number, margin: number): void {
    const { floats } = this.table;
    floats[style * 8] = left;
    floats[style * 8 + 1] = bottom;
    floats[style * 8 + 2] = width;
    floats[style * 8 + 3] = height;
    const across = Math.abs(left + width / 2) + Math.abs(width / 2) + margin;
    const up = Math.abs(bottom + height / 2) + Math.abs(height / 2) + margin;
    this.reach[style] = Math.sqrt(across * across + up * up);
  }

  setPaint(style: number, first: number, second: number, color: number, flags: number): void {
    const { ints } = this.table;
    ints[style * 8 + 4] = first;
    ints[style * 8 + 5] = second;
    ints[style * 8 + 6] = color;
    ints[style * 8 + 7] = flags;
    this.table.touch(style * 2, style * 2 + 2);
  }

  /** Returns the first of that many texels, for the caller to fill. The table's arrays may be replaced. */
  extras(style: number, texels: number): number {
    let extras = this.#extras.get(style);
    if (!extras || extras.room < texels) {
      // Doubling bounds what a growing line leaves behind, and an even size keeps styles aligned.
      const room = Math.max(texels + (texels & 1), 2 * (extras?.room ?? 0));
      this.#extras.set(style, (extras = { at: this.#allocate(room), room }));
    }
    this.table.touch(extras.at, extras.at + texels);
    return extras.at;
  }

  #allocate(texels: number): number {
    this.table.reserve(texels);
    return (this.table.count += texels) - texels;
  }
}

export function packChannels(r: number, g: number, b: number, a: number): number {
  return toByte(r) | (toByte(g) << 8) | (toByte(b) << 16) | (toByte(a) << 24);
}

export function packColor({ r, g, b, a }: Readonly<Color>): number {
  return packChannels(r, g, b, a);
}

function toByte(channel: number): number {
  return channel >= 1 ? 255 : channel > 0 ? (channel * 255 + 0.5) | 0 : 0;
}
