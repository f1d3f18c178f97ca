import {
  allocateColumn,
  Parent,
  Runs,
  slotOf,
  SlotSet,
  type Component,
  type TrackedWorld,
} from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Teleported, Transform2 } from '../../sim/transform/index.ts';
import { Span } from './span.ts';
import { Watch } from './watch.ts';

const TELEPORTED = [Teleported];
/** Below this, making subarrays costs more than it saves. */
const SHORT_RUN = 64;
/** Copying a run of slots costs about as much as copying this many in bulk. */
const SLOTS_PER_RUN = 32;

type PlaneField = 'x' | 'y' | 'rotation' | 'scaleX' | 'scaleY';
/** Indexed by slot. A field is a scale if its name starts so. */
export type PoseColumns<Field extends string = PlaneField> = Record<Field, Float64Array>;

/** A world's local poses before its last tick and now. */
export class Poses<Field extends string = PlaneField> {
  now: PoseColumns<Field>;
  before: PoseColumns<Field>;
  /** How much of the last tick's motion is not yet shown, from 0 to 1. */
  lag = 0;
  /** Outside it, no scale has been other than 1, so none need be kept or read. */
  readonly scaled: Span = new Span();
  readonly transforms: Watch;
  readonly parents: Watch;
  /** How many slots the last `keep` found written. */
  movers = 0;
  /** Outside these slots, `before` equals `now`. */
  protected readonly moving: SlotSet = new SlotSet();
  protected anyMoving = false;
  /** The slots that the last `sync` found to have jumped, or the last `keep` to have moved. */
  protected readonly runs: Runs = new Runs();
  readonly #world: TrackedWorld;
  readonly #ticks: boolean;
  readonly #columns: () => PoseColumns<Field>;
  readonly #scales: readonly Field[];
  readonly #jumped = new SlotSet();

  /** A world that doesn't tick is drawn as it is. `columns` gives the component's, with none nested. */
  constructor(
    world: TrackedWorld,
    ticks: boolean,
    component: Component = Transform2,
    columns = (): PoseColumns<Field> => world.columnsOf(component) as PoseColumns<Field>,
  ) {
    this.#world = world;
    this.#ticks = ticks;
    this.#columns = columns;
    this.transforms = new Watch(world, component);
    this.parents = new Watch(world, Parent);
    this.now = columns();
    this.#scales = Object.keys(this.now).filter((field) => field.startsWith('scale')) as Field[];
    this.before = { ...this.now };
    for (const field in this.now) this.before[field] = new Float64Array(0);
  }

  /** Catches up with the world. Slots that gained or lost a transform or a parent go into `changed`, and it says if any did. */
  sync(changed: SlotSet): boolean {
    const { transforms, parents, before } = this;
    const { changes, written } = transforms;
    if (!changes.any && !parents.changes.any) return false;
    const now = (this.now = this.#columns());
    const jumped = this.#jumped;
    const anyJumped = changes.anyAddedOrRemoved || parents.changes.any;
    const scales = this.#scales.filter((field) => changes.mayHaveWritten(this.fieldOf(field)));
    transforms.drain(jumped, false);
    parents.drain(jumped, false);
    this.runs.clear();
    if (anyJumped) {
      changed.addRuns(jumped.runs(this.runs));
      jumped.clear();
    }
    for (const field of scales) this.#findScaled(now[field], written);
    if (!this.#ticks) {
      this.before = now;
      return anyJumped;
    }
    for (const field in now) {
      const kept = before[field];
      // Only the scales' filling is ever seen: a new slot's position and rotation are copied at once.
      if (kept.length < now[field].length)
        (before[field] = allocateColumn(Float64Array, now[field].length).fill(1, kept.length)).set(kept);
    }
    this.moving.addRuns(written);
    this.anyMoving = true;
    this.#settle(this.runs);
    this.#settle(this.#world.runs(TELEPORTED));
    return anyJumped;
  }

  /** Makes the present the pose to move from. Call `sync` first. */
  keep(): void {
    this.movers = 0;
    if (!this.anyMoving) return;
    const runs = this.moving.runs(this.runs);
    const span = [runs.bounds[0]!, runs.bounds[runs.length - 1]!] as const;
    // A few things may move among many that are still, as the roots of a crowd do among its joints.
    const isDense = (runs.length / 2) * SLOTS_PER_RUN >= span[1] - span[0];
    this.#settle(isDense ? { bounds: span, length: 2 } : runs);
    this.movers = runs.size;
    this.moving.clear();
    this.anyMoving = false;
  }

  /** The parent's slot, or -1. */
  parentOf(slot: number, parents: ArrayLike<number>): number {
    return this.parents.holders.has(slot) ? slotOf(parents[slot] as Entity) : -1;
  }

  stop(): void {
    this.transforms.stop();
    this.parents.stop();
  }

  #settle({ bounds, length }: { bounds: ArrayLike<number>; length: number }): void {
    if (length === 0) return;
    for (const field in this.now) {
      const isScale = this.#scales.includes(field);
      const from = this.now[field];
      const to = this.before[field];
      const first = isScale ? this.scaled.start : 0;
      const last = Math.min(from.length, isScale ? this.scaled.end : from.length);
      for (let run = 0; run < length; run += 2) {
        const start = Math.max(bounds[run]!, first);
        const end = Math.min(bounds[run + 1]!, last);
        if (end - start > SHORT_RUN) to.set(from.subarray(start, end), start);
        else for (let slot = start; slot < end; slot++) to[slot] = from[slot]!;
      }
    }
  }

  /** The component's own field, for a column of scales. */
  protected fieldOf(scale: string): string {
    return scale;
  }

  #findScaled(scale: Float64Array, { bounds, length }: Runs): void {
    const { scaled } = this;
    for (let run = 0; run < length; run += 2) {
      for (let slot = bounds[run]!, end = Math.min(bounds[run + 1]!, scale.length); slot < end; slot++) {
        if (slot >= scaled.start && slot < scaled.end) slot = scaled.end - 1;
        else if (scale[slot] !== 1 && this.transforms.holders.has(slot)) scaled.cover(slot, slot + 1);
      }
    }
  }
}
