import { Vec3, type Mat4 } from '../../core/math/index.ts';
import type { BindGroup, Device, GroupLayout, Pipeline, RenderPass, Texture } from '../gpu/index.ts';
import { Table, type Renderer, type Sheet } from '../render/index.ts';
import { beatOf, type Births } from './births.ts';
import type { Looks } from './looks.ts';
import type { Source } from './source.ts';
import type { Timeline } from './timeline.ts';
import { distance, POSITION, SAMPLE, scaleOf, TRAVELLED } from './trail.ts';

/*
 * A run is one ring as one camera sees it. The table starts with the number of runs and a 3D camera's projection,
 * and each run's texels are:
 *
 *     its first quad, and the ring's base, tail and capacity
 *     its look, the beat that is shown, its instance in 2D, and its tint as sRGB bytes
 *     three rows of the matrix from its births' space to that of the instance or the eye
 *     gravity in that space, and the scale of its particles
 */
const HEAD_TEXELS = 5;
const RUN_TEXELS = 6;
const VERTICES_PER_QUAD = 6;

/** What both kinds of drawing share. */
export interface Supply {
  readonly renderer: Renderer;
  readonly births: Births;
  readonly looks: Looks;
  readonly timelines: readonly Timeline[];
  readonly tickRate: number;
}

/** A source as one camera sees it. */
export class Appearance {
  source!: Source;
  /** In ticks. */
  time = 0.5;
  /** Its emitter's, as it is drawn. */
  readonly pose: Float64Array = new Float64Array(SAMPLE);
  /** The point of the world that is the origin of the instance, or the eye. */
  readonly origin: Vec3 = Vec3.create();
  tint = -1;
  /** From the eye, in 3D. */
  depth = 0.5;
}

interface Draw {
  blend: number;
  /** Dots can join any sheet's draw. */
  sheet: Sheet | undefined;
  first: number;
  count: number;
}

const earlier = /* @__PURE__ */ new Float64Array(SAMPLE);
const vector = /* @__PURE__ */ Vec3.create();
const UNTURNED = /* @__PURE__ */ Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);

/** The radius about its emitter that holds all of a source's particles. It is 0 if there are none. */
export function reachOf({ source, time, pose }: Appearance, { looks, tickRate }: Supply): number {
  const { trail, rings, ringLayers } = source;
  const scale = scaleOf(pose);
  let reach = 0;
  for (let i = 0; i < rings.length; i++) {
    const { count, fastest, widest } = rings[i]!;
    if (count === 0) continue;
    const layer = ringLayers[i]!;
    const seconds = layer.life.max + layer.stretch;
    let spread = widest + fastest * seconds;
    if (layer.space === 'local') spread *= scale;
    else {
      spread -= trail.at(time - 1 - layer.life.max * tickRate, earlier)[TRAVELLED]!;
      spread += trail.at(time, earlier)[TRAVELLED]! + distance(earlier, 0, pose);
    }
    const fall = (Vec3.length(layer.gravity) * seconds * seconds) / 2;
    reach = Math.max(reach, spread + (fall + looks.of(layer).reach) * scale);
  }
  return reach;
}

/** Rings in drawing order, and the draws that they make. */
export class Runs {
  /** How many draws there are so far. */
  length = 0;
  readonly #table = new Table('particle runs');
  readonly #supply: Supply;
  readonly #layout: GroupLayout;
  readonly #draws: Draw[] = [];
  #open: Draw | undefined;
  #quads = 0;
  /** By image. They last as long as the three tables' textures, and as long as each is in use. */
  readonly #groups = new Map<Texture, BindGroup>();
  #bound: Record<'runs' | 'births' | 'looks', Texture> | undefined;

  constructor(supply: Supply, layout: GroupLayout) {
    this.#supply = supply;
    this.#layout = layout;
  }

  clear(projection?: Mat4): void {
    this.#table.count = HEAD_TEXELS;
    if (projection) this.#table.floats.set(projection, 4);
    this.length = this.#quads = 0;
    this.#open = undefined;
  }

  /** Has the next run start a draw, and returns that draw's index. */
  split(): number {
    this.#open = undefined;
    return this.length;
  }

  /** `view` turns the world's axes into the eye's. */
  add({ source, time, pose, origin, tint }: Appearance, instance: number, view?: Mat4): void {
    const { rings, ringLayers, anchor } = source;
    const { looks, tickRate } = this.#supply;
    const table = this.#table;
    const scale = scaleOf(pose);
    table.reserve(rings.length * RUN_TEXELS);
    const { ints, floats } = table;
    for (let i = 0; i < rings.length; i++) {
      const { base, tail, capacity, count } = rings[i]!;
      if (count === 0) continue;
      const layer = ringLayers[i]!;
      const look = looks.of(layer);
      const at = table.count * 4;
      table.count += RUN_TEXELS;
      ints[at] = this.#quads;
      ints[at + 1] = base;
      ints[at + 2] = tail;
      ints[at + 3] = capacity;
      ints[at + 4] = look.at;
      ints[at + 5] = beatOf(time / tickRate);
      ints[at + 6] = instance;
      ints[at + 7] = tint;
      const isLocal = layer.space === 'local';
      const axes = isLocal ? pose : UNTURNED;
      for (let axis = 0; axis < 3; axis++) {
        Vec3.set(vector, axes[axis * 3]!, axes[axis * 3 + 1]!, axes[axis * 3 + 2]!);
        putTurned(floats, at + 8 + axis, 4, view);
      }
      if (isLocal) Vec3.set(vector, pose[POSITION]!, pose[POSITION + 1]!, pose[POSITION + 2]!);
      Vec3.subtract(isLocal ? vector : anchor, origin, vector);
      putTurned(floats, at + 11, 4, view);
      Vec3.scale(layer.gravity, scale, vector);
      putTurned(floats, at + 20, 1, view);
      floats[at + 23] = scale;
      this.#drawFor(look.blend, look.sheet).count += count;
      this.#quads += count;
    }
  }

  /** Call it after the last `add`, with no pass open. */
  upload(device: Device): void {
    const { births, looks } = this.#supply;
    const table = this.#table;
    if (this.length === 0) return this.dropGroups();
    table.ints[0] = (table.count - HEAD_TEXELS) / RUN_TEXELS;
    table.touch(0, table.count);
    table.upload(device);
    looks.table.upload(device);
    births.upload(device);
    const bound = this.#bound;
    if (
      bound &&
      bound.runs === table.texture &&
      bound.births === births.table.texture &&
      bound.looks === looks.table.texture
    )
      return;
    this.dropGroups();
    this.#bound = { runs: table.texture!, births: births.table.texture!, looks: looks.table.texture! };
  }

  draw(pass: RenderPass, from: number, to: number, pipelineOf: (blend: number) => Pipeline): void {
    for (let i = from; i < to; i++) {
      const { blend, sheet, first, count } = this.#draws[i]!;
      pass.setPipeline(pipelineOf(blend));
      pass.setBindGroup(1, this.#groupFor(sheet));
      pass.draw(count * VERTICES_PER_QUAD, 1, first * VERTICES_PER_QUAD);
    }
  }

  /** Frees its GPU objects. The next upload makes them again. */
  release(): void {
    this.dropGroups();
    this.#table.release();
  }

  #drawFor(blend: number, sheet: Sheet | undefined): Draw {
    let draw = this.#open;
    if (draw?.blend !== blend || (sheet && draw.sheet && draw.sheet !== sheet)) {
      draw = this.#open = this.#draws[this.length++] ??= { blend, sheet, first: 0, count: 0 };
      draw.blend = blend;
      draw.sheet = undefined;
      draw.first = this.#quads;
      draw.count = 0;
    }
    draw.sheet ??= sheet;
    return draw;
  }

  #groupFor(sheet: Sheet | undefined): BindGroup {
    const { device, images } = this.#supply.renderer.painter;
    const image = (sheet && images.textures[sheet.index]) ?? images.blank;
    let group = this.#groups.get(image);
    if (!group) {
      const resources = { ...this.#bound, image, smoothly: images.sampler };
      group = device.createBindGroup({ label: 'particles', layout: this.#layout, resources });
      this.#groups.set(image, group);
    }
    return group;
  }

  dropGroups(): void {
    if (this.#groups.size === 0) return;
    for (const group of this.#groups.values()) group.destroy();
    this.#groups.clear();
  }
}

/** Writes `vector`, with its parts `stride` apart. */
function putTurned(out: Float32Array, at: number, stride: number, view: Mat4 | undefined): void {
  const { x, y, z } = vector;
  out[at] = view ? view[0]! * x + view[4]! * y + view[8]! * z : x;
  out[at + stride] = view ? view[1]! * x + view[5]! * y + view[9]! * z : y;
  out[at + 2 * stride] = view ? view[2]! * x + view[6]! * y + view[10]! * z : z;
}
