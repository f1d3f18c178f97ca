import { Parent, Runs, slotOf, SlotSet, type WorldReader } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Teleported, Transform2 } from '../../sim/transform/index.ts';
import { grown } from './arrays.ts';
import { Watch } from './watch.ts';

const FIELDS = ['x', 'y', 'rotation', 'scaleX', 'scaleY'] as const;
const TELEPORTED = [Teleported];

/** Indexed by slot. */
export type PoseColumns = Record<(typeof FIELDS)[number], Float64Array>;

/** A world's local poses before its last tick and now. */
export class Poses {
  now: PoseColumns;
  before: PoseColumns;
  /** How much of the last tick's motion is not yet shown, from 0 to 1. */
  lag = 0;
  readonly transforms: Watch;
  readonly parents: Watch;
  readonly #world: WorldReader;
  readonly #ticks: boolean;
  /** Outside these slots, `before` equals `now`. */
  readonly #moved = new SlotSet();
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

  /** Catches up with the world. Slots that gained or lost a transform or a parent go into `changed`. */
  sync(changed: SlotSet): void {
    const now = (this.now = this.#world.columnsOf(Transform2) as PoseColumns);
    const jumped = this.#jumped;
    this.transforms.drain(jumped, this.#moved);
    this.parents.drain(jumped);
    changed.addRuns(jumped.runs(this.#runs));
    if (this.#ticks) {
      for (const field of FIELDS) this.before[field] = grown(this.before[field], now.x.length);
      this.#settle(this.#runs);
      this.#settle(this.#world.runs(TELEPORTED));
    } else this.before = now;
    jumped.clear();
  }

  /** Makes the present the pose to move from. Call `sync` first. */
  keep(): void {
    const { bounds, length } = this.#moved.runs(this.#runs);
    if (length > 0) this.#copy(bounds[0]!, bounds[length - 1]!);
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

  #settle({ bounds, length }: Runs): void {
    for (let run = 0; run < length; run += 2) this.#copy(bounds[run]!, bounds[run + 1]!);
  }

  #copy(start: number, wantedEnd: number): void {
    const { now, before } = this;
    const end = Math.min(wantedEnd, now.x.length);
    if (end - start > SHORT_RUN) {
      for (const field of FIELDS) before[field].set(now[field].subarray(start, end), start);
      return;
    }
    for (let slot = start; slot < end; slot++) {
      before.x[slot] = now.x[slot]!;
      before.y[slot] = now.y[slot]!;
      before.rotation[slot] = now.rotation[slot]!;
      before.scaleX[slot] = now.scaleX[slot]!;
      before.scaleY[slot] = now.scaleY[slot]!;
    }
  }
}

/** Below this, making subarrays costs more than it saves. */
const SHORT_RUN = 64;
