import { USES_CUSTOM_MATERIALS } from '#mode';
import type { Vec3 } from '../../core/math/index.ts';
import type { Sight } from '../cameras/index.ts';
import type { BindGroup, GpuBuffer, Texture } from '../gpu/index.ts';
import { grown, Table } from '../render/index.ts';
import type { Batch } from './batches.ts';
import { Culling } from './culling.ts';
import { CASTS, MIRRORED } from './items.ts';
import { Planes } from './planes.ts';
import { reversedIndices } from './pool.ts';
import type { Stock } from './stock.ts';
import { IDLE_FRAMES, shrink } from './upkeep.ts';

/** Of `Seen` in placing.wesl. */
const SEEN_FLOATS = 32;
const TABLE_NAMES = ['instances', 'items', 'morphs', 'matrices', 'deforms'];

const culling = /* @__PURE__ */ new Culling();
const planes = /* @__PURE__ */ new Planes();

/**
 * What one sight sees, as steps that each draw some instances of a batch. It lasts from frame to frame, and is
 * made again only if it may have changed.
 */
export class DrawList {
  /** By step. The translucent steps follow the solid ones, and instances are numbered through them all. */
  readonly batches: Batch[] = [];
  indexCounts: Int32Array = new Int32Array(0);
  firstIndices: Int32Array = new Int32Array(0);
  instanceCounts: Int32Array = new Int32Array(0);
  /** 1 where a step has the style, page and stage of the one before. */
  alike: Int32Array = new Int32Array(0);
  steps = 0;
  solidSteps = 0;
  solidInstances = 0;
  instances = 0;
  /** Each item counts once, though a translucent one may be two instances. */
  itemCount = 0;
  idleFrames = 0;
  /** A word for each instance: its item × 2, plus 1 if these are its back faces. */
  readonly table: Table = new Table('mesh instances');
  readonly #stock: Stock;
  readonly #seen = new Float32Array(SEEN_FLOATS);
  readonly #uniforms: GpuBuffer;
  /** Whether the uniforms hold the present sight. */
  #isSent = false;
  /** By stage. */
  readonly #groups: { readonly group: BindGroup; readonly tables: readonly Texture[] }[] = [];
  /** What it was last made from. */
  #role = 0;
  #layers = 0;
  #itemsVersion = -1;
  #boundsVersion = -1;
  #isWhole = false;
  /** Whether any item has the role and a layer, in sight or not. */
  #hasCast = false;
  /** The solid items, as the sweep found them. */
  #solids: Int32Array = new Int32Array(0);

  constructor(stock: Stock) {
    this.#stock = stock;
    this.#uniforms = stock.device.createBuffer({ label: 'seen', usage: 'uniform', size: SEEN_FLOATS * 4 });
  }

  /** Finds and uploads the items that have a role, share one of the layers and may be in sight. */
  fill(sight: Sight, role: number, layers: number): this {
    const { items, bounds, batches, extents, counts, device } = this.#stock;
    const isSameCast = items.version === this.#itemsVersion && role === this.#role && layers === this.#layers;
    this.idleFrames = 0;
    if (isSameCast && !this.#hasCast) return this;
    const hasTurned = this.#aim(sight);
    if (hasTurned) this.#isSent = false;
    if (!isSameCast || hasTurned || bounds.version !== this.#boundsVersion) {
      planes.find(role === CASTS ? extents.casters : extents.all);
      // While everything stays in sight, and nothing is sorted, it doesn't matter where anything is.
      if (!(isSameCast && this.#isWhole && planes.length === 0)) {
        culling.sweep(items, planes, batches.byId.length, role, layers, role !== CASTS);
        this.#hasCast = culling.anyCast;
        if (!(isSameCast && this.#holdsWhatWasFound())) this.#arrange();
      }
      this.#isWhole = planes.length === 0 && this.steps === this.solidSteps;
    }
    this.#role = role;
    this.#layers = layers;
    this.#itemsVersion = items.version;
    this.#boundsVersion = bounds.version;
    if (this.steps === 0) return this;
    // Only a game's own materials read the time, or where the world's origin is.
    if (USES_CUSTOM_MATERIALS || !this.#isSent) device.writeBuffer(this.#uniforms, 0, this.#seen);
    this.#isSent = true;
    counts.uploadedBytes += this.table.upload(device);
    return this;
  }

  /** Call it once everything is uploaded, and before the pass opens. */
  bind(): void {
    if (this.steps === 0) return;
    const { device, root, items, pool, stages } = this.#stock;
    stages.forEach(({ places }, stage) => {
      const sources = [this.table, items.table, pool.morphs, places.matrices, places.deforms];
      const bound = this.#groups[stage];
      if (bound?.tables.every((texture, i) => texture === sources[i]!.texture)) return;
      bound?.group.destroy();
      const tables = sources.map(({ texture }) => texture!);
      const resources = {
        seen: this.#uniforms,
        ...Object.fromEntries(TABLE_NAMES.map((name, i) => [name, tables[i]])),
      };
      this.#groups[stage] = { group: device.createBindGroup({ layout: root.groups[0]!, resources }), tables };
    });
  }

  groupOf(stage: number): BindGroup {
    return this.#groups[stage]!.group;
  }

  destroy(): void {
    this.#unbind();
    this.#uniforms.destroy();
  }

  #unbind(): void {
    for (const { group } of this.#groups.splice(0)) group.destroy();
    this.table.release();
  }

  /** Returns whether the sight is not what it was. */
  #aim(sight: Sight): boolean {
    const { bounds, time } = this.#stock;
    const { origin } = bounds;
    const seen = this.#seen;
    const { toClip, eye, backward, isOrthographic } = planes.aim(sight, origin);
    const { fround } = Math;
    let hasTurned = seen[16] !== fround(eye.x) || seen[17] !== fround(eye.y) || seen[18] !== fround(eye.z);
    for (let i = 0; i < 16; i++) hasTurned ||= seen[i] !== fround(toClip[i]!);
    seen.set(toClip);
    put(seen, 16, eye, time);
    put(seen, 20, origin, isOrthographic ? 0 : 1);
    put(seen, 24, sight.eye, 0);
    put(seen, 28, backward, 0);
    return hasTurned;
  }

  /** Things move far more often than they come into sight or leave it. */
  #holdsWhatWasFound(): boolean {
    const { solids, solidCount, translucentCount } = culling;
    if (translucentCount > 0 || this.steps > this.solidSteps || solidCount !== this.itemCount) return false;
    const held = this.#solids;
    for (let i = 0; i < solidCount; i++) if (held[i] !== solids[i]) return false;
    return true;
  }

  #arrange(): void {
    const { table } = this;
    const { solidCount, translucentCount } = culling;
    this.steps = this.instances = table.count = 0;
    this.itemCount = solidCount + translucentCount;
    table.reserve(Math.ceil((solidCount + translucentCount * 2) / 4));
    (this.#solids = grown(this.#solids, solidCount)).set(culling.solids.subarray(0, solidCount));
    if (solidCount > 0) this.#addSolids();
    this.solidSteps = this.steps;
    this.solidInstances = this.instances;
    if (translucentCount > 0) this.#addTranslucent();
    this.batches.length = this.steps;
    table.count = Math.ceil(this.instances / 4);
    table.touch(0, table.count);
    // What is in sight rises and falls all the time, so the room that is kept follows what there is.
    shrink(table, this.#stock.items.end / 2);
    if (this.#stock.items.end === 1) this.#unbind();
  }

  #addSolids(): void {
    const { solids, bins, binSizes, solidCount } = culling;
    for (const batch of this.#stock.batches.order) {
      for (let bin = batch.id * 2, end = bin + 2; bin < end; bin++) {
        const size = binSizes[bin]!;
        binSizes[bin] = this.instances;
        if (size > 0) this.#addStep(batch, bin & MIRRORED, size);
      }
    }
    const words = this.table.ints;
    for (let i = 0; i < solidCount; i++) words[binSizes[bins[i]!]!++] = solids[i]! * 2;
  }

  #addTranslucent(): void {
    const { items, batches } = this.#stock;
    const { translucent, translucentCount } = culling;
    const order = culling.orderTranslucent(items, planes);
    const words = this.table.ints;
    for (let i = 0; i < translucentCount; i++) {
      const item = translucent[order[i]!]!;
      const batch = batches.byId[items.batch[item]!]!;
      const hasBack = batch.style.doubleSided && batch.kind.layout.topology === 'triangle-list';
      for (let back = hasBack ? 1 : 0; back >= 0; back--) {
        words[this.instances] = item * 2 + back;
        this.#addStep(batch, (items.roles[item]! & MIRRORED) ^ back, 1);
      }
    }
  }

  #addStep(batch: Batch, isReversed: number, instances: number): void {
    const { piece } = batch;
    const firstIndex = isReversed ? reversedIndices(piece) : piece.firstIndex;
    const step = this.steps;
    const last = step > 0 ? this.batches[step - 1] : undefined;
    const isLikeLast = last === batch && this.firstIndices[step - 1] === firstIndex;
    const joins = isLikeLast && (this.instances < culling.solidCount || step > this.solidSteps);
    this.instances += instances;
    if (joins) {
      this.instanceCounts[step - 1]! += instances;
      return;
    }
    if (step === this.indexCounts.length)
      for (const name of ['indexCounts', 'firstIndices', 'instanceCounts', 'alike'] as const)
        this[name] = grown(this[name], step + 1);
    this.batches[step] = batch;
    this.indexCounts[step] = piece.indexCount;
    this.firstIndices[step] = firstIndex;
    this.instanceCounts[step] = instances;
    this.alike[step] = Number(
      last?.style === batch.style && last.piece.page === piece.page && last.stage === batch.stage,
    );
    this.steps++;
  }
}

function put(floats: Float32Array, at: number, { x, y, z }: Readonly<Vec3>, w: number): void {
  floats[at] = x;
  floats[at + 1] = y;
  floats[at + 2] = z;
  floats[at + 3] = w;
}

/** Hands out the same lists in the same order each frame, so that each tends to meet the sight that it last had. */
export class DrawLists {
  readonly #stock: Stock;
  readonly #lists: DrawList[] = [];
  #taken = 0;
  #bound = 0;

  constructor(stock: Stock) {
    this.#stock = stock;
  }

  take(): DrawList {
    return (this.#lists[this.#taken++] ??= new DrawList(this.#stock));
  }

  /** Binds those taken since the last call. */
  bind(): void {
    while (this.#bound < this.#taken) this.#lists[this.#bound++]!.bind();
  }

  rewind(): void {
    this.#taken = this.#bound = 0;
  }

  endFrame(): void {
    const lists = this.#lists;
    this.rewind();
    for (const list of lists) list.idleFrames++;
    while (lists.length > 0 && lists.at(-1)!.idleFrames > IDLE_FRAMES) lists.pop()!.destroy();
  }

  destroy(): void {
    for (const list of this.#lists.splice(0)) list.destroy();
  }
}
