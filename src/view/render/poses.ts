import { allocateColumn, Parent, Runs, slotOf, SlotSet, type WorldReader } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Teleported, Transform2 } from '../../sim/transform/index.ts';
import { Span } from './span.ts';
import { Watch } from './watch.ts';

const FIELDS = ['x', 'y', 'rotation', 'scaleX', 'scaleY'] as const;
const TELEPORTED = [Teleported];
/** Below this, making subarrays costs more than it saves. */
const SHORT_RUN = 64;

/** Indexed by slot. */
export type PoseColumns = Record<(typeof FIELDS)[number], Float64Array>;

/** A world's local poses before its last tick and now. */
export class Poses {
  now: PoseColumns;
  before: PoseColumns;
  /** How much of the last tick's motion is not yet shown, from 0 to 1. */
  lag = 0;
  /** Outside it, no scale has been other than 1, so none need be kept or read. */
  readonly scaled: Span = new Span();
  readonly transforms: Watch;
  readonly parents: Watch;
  readonly #world: WorldReader;
  readonly #ticks: boolean;
  /** Outside these slots, `before` equals `now`. */
  readonly #moved = new Span();
  readonly #jumped = new SlotSet();
  readonly #runs = new Runs();

  /** A world that doesn't tick is drawn as it is. */
  constructor(world: WorldReader, ticks: boolean) {
    this.#world = world;
    this.#ticks = ticks;
    this.transforms = new Watch(world, Transform2);
    this.parents = new Watch(world, Parent);
    this.now = world.columnsOf(Transform2) as PoseColumns;
    this.before = { ...this.now };
    for (const field of FIELDS) this.before[field] = new Float64Array(0);
  }

  /** Catches up with the world. Slots that gained or lost a transform or a parent go into `changed`, and it says if any did. */
  sync(changed: SlotSet): boolean {
    const { transforms, parents, scaled } = this;
    const { changes, written } = transforms;
    if (!changes.any && !parents.changes.any) return false;
    const now = (this.now = this.#world.columnsOf(Transform2) as PoseColumns);
    const jumped = this.#jumped;
    const anyJumped = changes.anyAddedOrRemoved || parents.changes.any;
    const anyScaled = changes.mayHaveWritten('scaleX') || changes.mayHaveWritten('scaleY');
    transforms.drain(jumped, false);
    parents.drain(jumped, false);
    this.#runs.clear();
    if (anyJumped) {
      changed.addRuns(jumped.runs(this.#runs));
      jumped.clear();
    }
    if (anyScaled) {
      this.#findScaled(written.start, Math.min(written.end, scaled.start));
      this.#findScaled(Math.max(written.start, scaled.end), scaled.end > 0 ? written.end : 0);
    }
    if (!this.#ticks) {
      this.before = now;
      return anyJumped;
    }
    if (this.before.x.length < now.x.length) this.#grow();
    this.#moved.cover(written.start, written.end);
    this.#settle(this.#runs);
    this.#settle(this.#world.runs(TELEPORTED));
    return anyJumped;
  }

  /** Makes the present the pose to move from. Call `sync` first. */
  keep(): void {
    this.#copy(this.#moved.start, this.#moved.end);
    this.#moved.clear();
  }

  /** The parent's slot, or -1. */
  parentOf(slot: number, parents: ArrayLike<number>): number {
    return this.parents.holders.has(slot) ? slotOf(parents[slot] as Entity) : -1;
  }

  stop(): void {
    this.transforms.stop();
    this.parents.stop();
  }

  #findScaled(start: number, wantedEnd: number): void {
    const { scaleX, scaleY } = this.now;
    for (let slot = start, end = Math.min(wantedEnd, scaleX.length); slot < end; slot++) {
      const wide = scaleX[slot];
      const tall = scaleY[slot];
      if ((wide !== 1 || tall !== 1) && this.transforms.holders.has(slot)) this.scaled.cover(slot, slot + 1);
    }
  }

  #grow(): void {
    const { before, now } = this;
    const { length } = before.x;
    // Only the scales' filling is ever seen: a new slot's position and rotation are copied at once.
    for (const field of FIELDS) {
      const longer = allocateColumn(Float64Array, now.x.length).fill(1, length);
      longer.set(before[field]);
      before[field] = longer;
    }
  }

  #settle({ bounds, length }: Runs): void {
    for (let run = 0; run < length; run += 2) this.#copy(bounds[run]!, bounds[run + 1]!);
  }

  #copy(start: number, end: number): void {
    const { now, before, scaled } = this;
    copy(now.x, before.x, start, end);
    copy(now.y, before.y, start, end);
    copy(now.rotation, before.rotation, start, end);
    copy(now.scaleX, before.scaleX, Math.max(start, scaled.start), Math.min(end, scaled.end));
    copy(now.scaleY, before.scaleY, Math.max(start, scaled.start), Math.min(end, scaled.end));
  }
}

function copy(from: Float64Array, to: Float64Array, start: number, wantedEnd: number): void {
  const end = Math.min(wantedEnd, from.length);
  if (end - start > SHORT_RUN) to.set(from.subarray(start, end), start);
  else for (let slot = start; slot < end; slot++) to[slot] = from[slot]!;
}
