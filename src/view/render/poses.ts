import {
  allocateColumn,
  Parent,
  Runs,
  slotOf,
  SlotSet,
  type Component,
  type WorldReader,
} from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Teleported, Transform2 } from '../../sim/transform/index.ts';
import { Span } from './span.ts';
import { Watch } from './watch.ts';

const TELEPORTED = [Teleported];
/** Below this, making subarrays costs more than it saves. */
const SHORT_RUN = 64;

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
  /** Outside these slots, `before` equals `now`. */
  protected readonly moved: Span = new Span();
  readonly #world: WorldReader;
  readonly #ticks: boolean;
  readonly #columns: () => PoseColumns<Field>;
  readonly #scales: readonly Field[];
  readonly #jumped = new SlotSet();
  readonly #runs = new Runs();

  /** A world that doesn't tick is drawn as it is. `columns` gives the component's, with none nested. */
  constructor(
    world: WorldReader,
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
    const { transforms, parents, scaled, before } = this;
    const { changes, written } = transforms;
    if (!changes.any && !parents.changes.any) return false;
    const now = (this.now = this.#columns());
    const jumped = this.#jumped;
    const anyJumped = changes.anyAddedOrRemoved || parents.changes.any;
    const scales = this.#scales.filter((field) => changes.mayHaveWritten(this.fieldOf(field)));
    transforms.drain(jumped, false);
    parents.drain(jumped, false);
    this.#runs.clear();
    if (anyJumped) {
      changed.addRuns(jumped.runs(this.#runs));
      jumped.clear();
    }
    for (const field of scales) {
      this.#findScaled(now[field], written.start, Math.min(written.end, scaled.start));
      this.#findScaled(now[field], Math.max(written.start, scaled.end), scaled.end > 0 ? written.end : 0);
    }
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
    this.moved.cover(written.start, written.end);
    this.settle(this.#runs);
    this.settle(this.#world.runs(TELEPORTED));
    return anyJumped;
  }

  /** Makes the present the pose to move from. Call `sync` first. */
  keep(): void {
    this.settle({ bounds: [this.moved.start, this.moved.end], length: 2 });
    this.moved.clear();
  }

  /** The parent's slot, or -1. */
  parentOf(slot: number, parents: ArrayLike<number>): number {
    return this.parents.holders.has(slot) ? slotOf(parents[slot] as Entity) : -1;
  }

  stop(): void {
    this.transforms.stop();
    this.parents.stop();
  }

  protected settle({ bounds, length }: { bounds: ArrayLike<number>; length: number }): void {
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

  #findScaled(scale: Float64Array, start: number, wantedEnd: number): void {
    for (let slot = start, end = Math.min(wantedEnd, scale.length); slot < end; slot++)
      if (scale[slot] !== 1 && this.transforms.holders.has(slot)) this.scaled.cover(slot, slot + 1);
  }
}
