import { Runs, SlotSet, type Changes, type Holdable, type WorldReader } from '../../core/ecs/index.ts';

const runs = /* @__PURE__ */ new Runs();

/** Follows one component of one world. */
export class Watch {
  /** The slots that had it at the last `drain`. */
  readonly holders: SlotSet = new SlotSet();
  isEmpty = true;
  readonly #world: WorldReader;
  readonly #terms: readonly Holdable[];
  readonly #changes: Changes;

  constructor(world: WorldReader, component: Holdable) {
    this.#world = world;
    this.#terms = [component];
    this.#changes = world.track(component);
  }

  /** Adds to the sets the slots that have gained or lost it since the last call, and those written. */
  drain(swapped: SlotSet, written: SlotSet = swapped): void {
    const changes = this.#changes;
    const { holders } = this;
    swapped.addRuns(changes.removed.runs(runs));
    let structural = runs.length;
    // Adding a component to an entity that has it is only a write.
    changes.added.runs(runs).forEachSlot((slot) => holders.has(slot) || swapped.add(slot));
    structural += runs.length;
    written.addRuns(changes.written.runs(runs));
    if (structural + runs.length > 0) changes.clear();
    if (structural === 0) return;
    const now = this.#world.runs(this.#terms);
    holders.clear();
    holders.addRuns(now);
    this.isEmpty = now.length === 0;
  }

  stop(): void {
    this.#changes.stop();
  }
}
