import { SlotSet, type Runs, type TrackedWorld } from '../../core/ecs/index.ts';
import { Transform3 } from '../../sim/transform/index.ts';
import { Poses, type PoseColumns, type Watch } from '../render/index.ts';
import { addAll, type Footprint } from './slot-sets.ts';

type Field = 'x' | 'y' | 'z' | 'qx' | 'qy' | 'qz' | 'qw' | 'scaleX' | 'scaleY' | 'scaleZ';

function columnsOf(world: TrackedWorld): PoseColumns<Field> {
  const { x, y, z, rotation: q, scale: s } = world.columnsOf(Transform3);
  const columns = { x, y, z, qx: q.x, qy: q.y, qz: q.z, qw: q.w, scaleX: s.x, scaleY: s.y, scaleZ: s.z };
  return columns as PoseColumns<Field>;
}

/** `Transform3` before the last tick and now, and which slots' interpolated poses have changed. */
export class Motion extends Poses<Field> {
  /** The slots whose local pose, or parent, may not be as it was when this was last cleared. */
  readonly changed: SlotSet = new SlotSet();
  anyChanged = false;
  #shownLag = 0;

  constructor(world: TrackedWorld, ticks: boolean) {
    super(world, ticks, Transform3, () => columnsOf(world));
  }

  protected override fieldOf(): string {
    return 'scale';
  }

  override sync(jumped: SlotSet): boolean {
    const { changes, written } = this.transforms;
    const anyWritten = changes.any;
    const anyJumped = super.sync(jumped);
    if (anyWritten) this.#change(written);
    if (anyJumped) this.#change(this.runs);
    return anyJumped;
  }

  override keep(): void {
    const wasLagging = this.anyMoving && this.#shownLag !== 0;
    super.keep();
    if (wasLagging) this.#change(this.runs);
  }

  /** Adds to `changed` what a new `lag` has moved. */
  followLag(): void {
    if (this.lag !== this.#shownLag && this.anyMoving) {
      addAll(this.changed, this.moving);
      this.anyChanged = true;
    }
    this.#shownLag = this.lag;
  }

  noteChanged(slot: number): void {
    this.changed.add(slot);
    this.anyChanged = true;
  }

  noteAllChanged(slots: Footprint): void {
    slots.addTo(this.changed);
    this.anyChanged = true;
  }

  /** Drains the watch of a component that goes into a node's pose. */
  noteWrites(watch: Watch): void {
    this.anyChanged ||= watch.changes.any;
    watch.drain(this.changed, true);
  }

  /** By runs, which cost little where few of many move. */
  #change(slots: Runs): void {
    this.changed.addRuns(slots);
    this.anyChanged = true;
  }
}
