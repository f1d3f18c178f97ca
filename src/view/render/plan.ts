import { Color } from '../../core/math/index.ts';
import type { Area, Projection, Shot } from '../cameras/index.ts';
import type { RenderPass } from '../gpu/index.ts';
import { grown } from './arrays.ts';
import { IMAGES_PER_BATCH, STYLE_MASK, UNIT_SHIFT } from './instances.ts';
import type { Wardrobe } from './looks.ts';
import { APPLY_MASK, OPEN } from './ordering.ts';
import { GROUP } from './styles.ts';

/** Blends that only the renderer uses. Those of `BLEND_MODES` go by their index. */
export const REPLACE = -1;
export const KEEP_COVERED = -2;
/** A block of uniforms starts at a multiple of 256 bytes, which suits every device. */
export const BLOCK_FLOATS = 64;

/** One draw, or with `open` the start of a blank picture, which `merge` lays on the one beneath. `call` gives the canvas to `run`. */
export class Step {
  action: 'quads' | 'fill' | 'open' | 'merge' | 'call' | 'redraw' = 'open';
  run: (() => void) | undefined;
  /** Draws a `redraw`, which is a copy of some `quads`. The viewport and group 0 are set. */
  declare redraw: (pass: RenderPass, step: Step) => void;
  readonly area = { left: 0, top: 0, width: 0, height: 0 };
  /** The index of its uniforms. */
  block = 0;
  material = 0;
  first = 0;
  count = 0;
  /** Sheets by unit, in the first `sheetCount` places. */
  readonly sheets: Int32Array = new Int32Array(IMAGES_PER_BATCH);
  sheetCount = 0;
}

/** A frame as a list of steps. It is made first, since nothing can be uploaded once a pass is open. */
export class Plan {
  /** The first `length` are this frame's, and the rest are kept for reuse. */
  readonly steps: Step[] = [];
  length = 0;
  uniforms: Float32Array = new Float32Array(BLOCK_FLOATS);
  blocks = 0;
  readonly #wardrobe: Wardrobe;
  /** By sheet: the unit that it last had. */
  #units: Uint8Array = new Uint8Array(0);

  constructor(wardrobe: Wardrobe) {
    this.#wardrobe = wardrobe;
  }

  clear(): void {
    this.length = this.blocks = 0;
  }

  fill(area: Area, color: Readonly<Color>, blend: number): void {
    this.add('fill', area, this.#addBlock(lightOf(color)), blend);
  }

  call(area: Area, run: () => void): void {
    this.add('call', area, 0, 0).run = run;
  }

  /** Cuts a shot's ordered instances into batches, and gives each instance its image's unit. */
  addShot({ projection }: Shot, ints: Int32Array, start: number, end: number, time: number): void {
    if (start === end) return;
    const { styles, sheets } = this.#wardrobe;
    const { area } = projection;
    const block = this.addShotBlock(projection, time);
    const sheetCount = sheets.all.length;
    if (!styles.mayNeedBatching && sheetCount <= IMAGES_PER_BATCH) {
      const step = this.#addQuads(area, block, 0, start);
      step.count = end - start;
      while (step.sheetCount < sheetCount) step.sheets[step.sheetCount] = step.sheetCount++;
      return;
    }

    const units = (this.#units = grown(this.#units, sheetCount));
    let step: Step | undefined;
    for (let instance = start; instance < end; instance++) {
      const word = ints[instance * 4 + 3]!;
      const sheet = styles.sheet[word & STYLE_MASK]!;
      const material = styles.material[word & STYLE_MASK]!;
      if (sheet === GROUP) {
        this.#addMark(area, word, ints[instance * 4 + 2]!);
        step = undefined;
        continue;
      }
      if (step?.material !== material) step = this.#addQuads(area, block, material, instance);
      if (sheet >= 0) {
        let unit = units[sheet]!;
        if (unit >= step.sheetCount || step.sheets[unit] !== sheet) {
          if (step.sheetCount === IMAGES_PER_BATCH) step = this.#addQuads(area, block, material, instance);
          step.sheets[(unit = units[sheet] = step.sheetCount++)] = sheet;
        }
        ints[instance * 4 + 3] = (word & ~((IMAGES_PER_BATCH - 1) << UNIT_SHIFT)) | (unit << UNIT_SHIFT);
      }
      step.count++;
    }
  }

  /** Returns the index of the uniforms with which a shot's quads are drawn. */
  addShotBlock(projection: Projection, time: number): number {
    const { area, lens, centre, cos, sin } = projection;
    const magnification = projection.scale / lens.pixelsPerUnit;
    const across = (2 * magnification) / area.width;
    const up = (2 * magnification) / area.height;
    // In the order of `Shot` in sprite-input.wesl.
    return this.#addBlock([
      cos * across,
      -sin * up,
      sin * across,
      cos * up,
      ((centre.x - area.left) / area.width) * 2 - 1,
      1 - ((centre.y - area.top) / area.height) * 2,
      1 / projection.stepsPerPixel,
      lens.pixelsPerUnit,
      1 / magnification,
      Number(lens.snap),
      this.#wardrobe.sheets.anyShader ? time : 0,
      0,
      0,
      0,
    ]);
  }

  #addMark(area: Area, style: number, mark: number): void {
    if (mark === OPEN) return void this.add('open', area, 0, 0);
    const { styles, groups } = this.#wardrobe;
    const group = groups.at(style);
    const opacity = mark === APPLY_MASK ? 1 : group.opacity;
    const blend = mark === APPLY_MASK ? KEEP_COVERED : styles.material[style]!;
    group.clip(
      area,
      this.add('merge', area, this.#addBlock([opacity, opacity, opacity, opacity]), blend).area,
    );
  }

  #addQuads(area: Area, block: number, material: number, first: number): Step {
    const step = this.add('quads', area, block, material);
    step.first = first;
    step.count = step.sheetCount = 0;
    return step;
  }

  add(action: Step['action'], area: Area, block: number, material: number): Step {
    const step = (this.steps[this.length++] ??= new Step());
    step.action = action;
    step.area.left = area.left;
    step.area.top = area.top;
    step.area.width = area.width;
    step.area.height = area.height;
    step.block = block;
    step.material = material;
    return step;
  }

  #addBlock(values: readonly number[]): number {
    this.uniforms = grown(this.uniforms, (this.blocks + 1) * BLOCK_FLOATS);
    this.uniforms.set(values, this.blocks * BLOCK_FLOATS);
    return this.blocks++;
  }
}

/** An sRGB colour as the GPU blends it: linear and premultiplied. */
export function lightOf({ r, g, b, a }: Readonly<Color>): [number, number, number, number] {
  return [Color.channelToLinear(r) * a, Color.channelToLinear(g) * a, Color.channelToLinear(b) * a, a];
}
