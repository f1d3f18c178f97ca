import { assetHandle } from '../../core/assets/index.ts';
import { isSimulated, rankOf, type EffectLayer, type LifeKey } from '../../core/formats/index.ts';
import { lerp } from '../../core/math/index.ts';
import { BLEND_MODES } from '../../sim/appearance/index.ts';
import { packChannels, packColor, Table, type Renderer, type Sheet } from '../render/index.ts';

/*
 * A look is what the shader knows of a layer. Its texels are:
 *
 *     least and most life, least and most size
 *     least and most angle, least and most spin
 *     drag, stretch, glow, softness
 *     flags, the number of frames, and two colours as sRGB bytes
 *     the frame rate, the trail's seconds and width, and the distance that it fades over by depth
 *     65 moments of life, each a colour as bytes, an alpha and a size
 *     for each frame: its corners in the image, its corners in the quad, and its last mip level and turn
 */
const MOMENTS = 65;
const ADDITIVE = 1;
const ALIGNED = 2;
const SQUARE = 4;
const NEAREST = 8;
const LOOPS = 16;
const RANDOM_FRAME = 32;
const SIMULATED = 128;
const RIBBON = 256;
const BLADE = 512;
const LIT = 1024;

export interface Look {
  /** Its first texel. */
  readonly at: number;
  readonly sheet: Sheet | undefined;
  /** An index into `BLEND_MODES`. Adding is a normal blend that covers nothing, so the two share draws. */
  readonly blend: number;
  /** Which shader draws it. */
  readonly rank: number;
  /** How far a corner can lie from the particle's centre, at a scale of 1 and with no stretch. */
  readonly reach: number;
}

/** Packs each layer that is drawn, once. */
export class Looks {
  readonly table: Table = new Table('particle looks');
  readonly #renderer: Renderer;
  readonly #byLayer = new Map<EffectLayer, Look>();

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  clear(): void {
    this.#byLayer.clear();
    this.table.count = 0;
  }

  /** The renderer uploads its sheet along with the sprites'. */
  of(layer: EffectLayer): Look {
    let look = this.#byLayer.get(layer);
    const { sheets } = this.#renderer.wardrobe;
    if (!look || (look.sheet && sheets.all[look.sheet.index] !== look.sheet)) {
      const { image, frames } = layer;
      const sheet =
        image === null ? undefined : sheets.find(assetHandle('image', image).id, frames?.max ?? 0);
      this.#byLayer.set(layer, (look = this.#pack(layer, sheet)));
    }
    return look;
  }

  #pack(layer: EffectLayer, sheet: Sheet | undefined): Look {
    const { life, size, angle, spin, color, frames: range, blend, animate, stretch, trail, ribbon } = layer;
    const { table } = this;
    // A placeholder has one frame, whichever were asked for.
    const frames =
      sheet?.frames.slice(Math.min(range?.min ?? 0, sheet.frames.length - 1), (range?.max ?? Infinity) + 1) ??
      [];
    const at = table.count;
    table.reserve(5 + MOMENTS + frames.length * 3);
    const put = (...values: number[]): void => table.floats.set(values, table.count++ * 4);
    put(life.min, life.max, size.min, size.max);
    put(angle.min, angle.max, spin.min, spin.max);
    put(layer.drag, stretch, layer.glow, layer.softness);
    const flags =
      (blend === 'add' ? ADDITIVE : 0) |
      (layer.align || stretch > 0 ? ALIGNED : 0) |
      (layer.dot === 'square' ? SQUARE : 0) |
      (sheet?.nearest ? NEAREST : 0) |
      (isSimulated(layer) ? SIMULATED : 0) |
      (ribbon ? RIBBON | (ribbon === 'blade' ? BLADE : 0) : 0) |
      (layer.lit ? LIT : 0) |
      (animate === 'loop' ? LOOPS : animate === 'random' ? RANDOM_FRAME : 0);
    table.ints.set([flags, frames.length, packColor(color.min), packColor(color.max)], table.count++ * 4);
    put(layer.frameRate, trail?.seconds ?? 0, trail?.width ?? 0, layer.depthFade);

    for (let i = 0; i < MOMENTS; i++) {
      const age = i / (MOMENTS - 1);
      const channel = (name: 'r' | 'g' | 'b' | 'a'): number =>
        valueAt(layer.colorOverLife, age, (one) => one[name]);
      put(
        0,
        channel('a') * valueAt(layer.alphaOverLife, age, Number),
        valueAt(layer.sizeOverLife, age, Number),
      );
      table.ints[(table.count - 1) * 4] = packChannels(channel('r'), channel('g'), channel('b'), 1);
    }

    let tallest = 1;
    for (const { x, y, width, height, rotated, trim, lastLevel } of frames) {
      const whole = trim ?? { x: 0, y: 0, width, height };
      const left = whole.x - whole.width / 2;
      const top = whole.height / 2 - whole.y;
      const corners = [left, top, left + (rotated ? height : width), top - (rotated ? width : height)];
      put(x, y, x + width, y + height);
      put(...corners.map((pixels) => pixels / whole.width));
      put(lastLevel, Number(rotated === true));
      tallest = Math.max(tallest, whole.height / whole.width);
    }
    table.touch(at, table.count);
    const largest = size.max * Math.max(1, ...layer.sizeOverLife.map(({ value }) => value));
    return {
      at,
      sheet,
      blend: blend === 'add' ? 0 : BLEND_MODES.indexOf(blend),
      rank: rankOf(layer),
      reach: (largest * Math.max(Math.hypot(1, tallest), trail?.width ?? 0)) / 2,
    };
  }
}

/** Straight lines join the keys. With none, it is 1. */
function valueAt<Value>(
  keys: readonly LifeKey<Value>[],
  age: number,
  read: (value: Value) => number,
): number {
  const before = keys.findLast(({ at }) => at <= age) ?? keys[0];
  const after = keys.find(({ at }) => at > age);
  if (!before) return 1;
  if (!after || after === before) return read(before.value);
  return lerp(read(before.value), read(after.value), (age - before.at) / (after.at - before.at));
}
