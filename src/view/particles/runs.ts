import { isSimulated, type EffectLayer } from '../../core/formats/index.ts';
import { Vec3, type Mat4 } from '../../core/math/index.ts';
import type { Sight } from '../cameras/index.ts';
import type { BindGroup, Device, Pipeline, RenderPass, Texture } from '../gpu/index.ts';
import { Table, type Renderer, type Sheet } from '../render/index.ts';
import { beatOf, type Births } from './births.ts';
import type { Looks } from './looks.ts';
import type { Simulator } from './simulator.ts';
import type { Source } from './source.ts';
import type { Timeline } from './timeline.ts';
import { distance, POSITION, SAMPLE, scaleOf, TRAVELLED } from './trail.ts';

/*
 * A run is one ring as one camera sees it. The table starts with the number of runs and a 3D camera's projection and
 * its three axes, and each run's texels are:
 *
 *     its first quad, and the ring's base, tail and capacity
 *     its look, the beat that is shown, its instance in 2D, and its tint as sRGB bytes
 *     three rows of the matrix from its births' space to that of the instance or the eye
 *     gravity in that space, and the scale of its particles
 *     its first state, its number of births, its trail's segments, and 1 if its ribbon still hangs from the emitter
 *     where that ribbon starts, and the emitter's Y axis, in its births' space
 */
const HEAD_TEXELS = 8;
const RUN_TEXELS = 9;
const VERTICES_PER_QUAD = 6;
/** The groups before it are the 2D renderer's, the lights' and the surroundings'. */
export const OWN_GROUP = 3;

/** What both kinds of drawing share. */
export interface Supply {
  readonly renderer: Renderer;
  readonly births: Births;
  readonly looks: Looks;
  readonly timelines: readonly Timeline[];
  readonly tickRate: number;
  readonly simulator: Simulator | undefined;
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

/** A bind group, and those of its textures that can change while the tables' last. */
interface Group {
  readonly group: BindGroup;
  readonly places: Texture;
  readonly sceneDepth: Texture;
}

interface Draw {
  blend: number;
  rank: number;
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
    const fall = (strongestPull(layer) * seconds * seconds) / 2;
    reach = Math.max(reach, spread + (fall + looks.of(layer).reach) * scale);
  }
  return reach;
}

function strongestPull({ gravity, turbulence, attractors }: EffectLayer): number {
  // Turbulence's waves can add up to a few times its typical strength.
  let pull = Vec3.length(gravity) + 4 * (turbulence?.strength ?? 0);
  for (const { strength, swirl } of attractors) pull += Math.hypot(strength, swirl);
  return pull;
}

/** Rings in drawing order, and the draws that they make. */
export class Runs {
  /** How many draws there are so far. */
  length = 0;
  /** Whether one of them fades by the scene's depth. */
  readsDepth = false;
  readonly #table = new Table('particle runs');
  readonly #supply: Supply;
  /** The highest shader that it may ask for. */
  readonly #mostRank: number;
  readonly #draws: Draw[] = [];
  #open: Draw | undefined;
  #quads = 0;
  /** By image. They last as long as the three tables' textures, and as long as each is in use. */
  readonly #groups = new Map<Texture, Group[]>();
  /** Those that were replaced in a pass, where nothing can be destroyed. */
  readonly #stale: BindGroup[] = [];
  #bound: Record<'runs' | 'births' | 'looks', Texture> | undefined;

  constructor(supply: Supply, mostRank: number) {
    this.#supply = supply;
    this.#mostRank = mostRank;
  }

  clear(sight?: Sight): void {
    const { floats } = this.#table;
    this.#table.count = HEAD_TEXELS;
    if (sight) {
      floats.set(sight.projection, 4);
      for (let i = 0; i < 12; i++) floats[20 + i] = sight.view[i]!;
    }
    this.length = this.#quads = 0;
    this.readsDepth = false;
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
      const { base, tail, capacity, span, states, isBroken } = rings[i]!;
      const count = rings[i]!.count / span;
      const layer = ringLayers[i]!;
      if (count === 0 || (states < 0 && span > 1 && isSimulated(layer))) continue;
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
      const segments = layer.trail?.segments ?? 0;
      ints[at + 24] = states;
      ints[at + 25] = count;
      ints[at + 26] = segments;
      ints[at + 27] = Number(layer.ribbon !== null && !isBroken && isEmitting(source, layer, time, tickRate));
      if (layer.ribbon) putHead(floats, at + 28, layer, pose, anchor);
      this.readsDepth ||= layer.depthFade > 0;
      this.#drawFor(look.blend, Math.min(look.rank, this.#mostRank), look.sheet).count +=
        count * (1 + segments);
      this.#quads += count * (1 + segments);
    }
  }

  /** Call it after the last `add`, with no pass open. */
  upload(device: Device): void {
    const { births, looks } = this.#supply;
    const table = this.#table;
    if (this.length === 0) return this.dropGroups();
    this.#dropStale();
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

  draw(
    pass: RenderPass,
    from: number,
    to: number,
    pipelineOf: (blend: number, rank: number) => Pipeline,
    sceneDepth?: Texture,
  ): void {
    for (let i = from; i < to; i++) {
      const { blend, rank, sheet, first, count } = this.#draws[i]!;
      const pipeline = pipelineOf(blend, rank);
      pass.setPipeline(pipeline);
      pass.setBindGroup(OWN_GROUP, this.#groupFor(pipeline, sheet, rank, sceneDepth));
      pass.draw(count * VERTICES_PER_QUAD, 1, first * VERTICES_PER_QUAD);
    }
  }

  /** Frees its GPU objects. The next upload makes them again. */
  release(): void {
    this.dropGroups();
    this.#table.release();
  }

  #drawFor(blend: number, rank: number, sheet: Sheet | undefined): Draw {
    let draw = this.#open;
    if (draw?.blend !== blend || draw.rank !== rank || (sheet && draw.sheet && draw.sheet !== sheet)) {
      draw = this.#open = this.#draws[this.length++] ??= { blend, rank, sheet, first: 0, count: 0 };
      draw.blend = blend;
      draw.rank = rank;
      draw.sheet = undefined;
      draw.first = this.#quads;
      draw.count = 0;
    }
    draw.sheet ??= sheet;
    return draw;
  }

  #groupFor({ descriptor }: Pipeline, sheet: Sheet | undefined, rank: number, depth?: Texture): BindGroup {
    const { renderer, simulator } = this.#supply;
    const { device, images } = renderer.painter;
    const image = (sheet && images.textures[sheet.index]) ?? images.blank;
    const states = rank > 0 ? simulator?.current : undefined;
    // Any table will do for what isn't read.
    const places = states?.places ?? this.#bound!.runs;
    const sceneDepth = (rank > 1 && depth) || images.blank;
    const groups = this.#groups.get(image) ?? this.#groups.set(image, []).get(image)!;
    // The states' two sets of textures take turns.
    const at = rank * 2 + (states?.side ?? 0);
    if (groups[at]?.places !== places || groups[at].sceneDepth !== sceneDepth) {
      const paces = states?.paces ?? places;
      const resources = { ...this.#bound, image, smoothly: images.sampler, places, paces, sceneDepth };
      const layout = descriptor.shader.groups[OWN_GROUP]!;
      if (groups[at]) this.#stale.push(groups[at].group);
      groups[at] = {
        group: device.createBindGroup({ label: 'particles', layout, resources }),
        places,
        sceneDepth,
      };
    }
    return groups[at].group;
  }

  dropGroups(): void {
    this.#dropStale();
    if (this.#groups.size === 0) return;
    for (const groups of this.#groups.values()) groups.forEach(({ group }) => group.destroy());
    this.#groups.clear();
  }

  #dropStale(): void {
    while (this.#stale.length > 0) this.#stale.pop()!.destroy();
  }
}

function isEmitting(
  { start, end, duration }: Source,
  layer: EffectLayer,
  time: number,
  tickRate: number,
): boolean {
  const length = layer.duration ?? duration;
  return time < end && (length === Infinity || time < start + (layer.delay + length) * tickRate);
}

function putHead(
  out: Float32Array,
  at: number,
  { space, offset }: EffectLayer,
  pose: Float64Array,
  anchor: Vec3,
): void {
  const isLocal = space === 'local';
  const axes = isLocal ? UNTURNED : pose;
  for (let i = 0; i < 3; i++) {
    const origin = isLocal ? 0 : pose[POSITION + i]! - (i === 0 ? anchor.x : i === 1 ? anchor.y : anchor.z);
    out[at + i] = origin + axes[i]! * offset.x + axes[3 + i]! * offset.y + axes[6 + i]! * offset.z;
    out[at + 4 + i] = axes[3 + i]!;
  }
}

/** Writes `vector`, with its parts `stride` apart. */
function putTurned(out: Float32Array, at: number, stride: number, view: Mat4 | undefined): void {
  const { x, y, z } = vector;
  out[at] = view ? view[0]! * x + view[4]! * y + view[8]! * z : x;
  out[at + stride] = view ? view[1]! * x + view[5]! * y + view[9]! * z : y;
  out[at + 2 * stride] = view ? view[2]! * x + view[6]! * y + view[10]! * z : z;
}
