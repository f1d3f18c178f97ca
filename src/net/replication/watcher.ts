import { Changes, Runs, type Kind, type World, type Store } from '../../core/ecs/index.ts';

/** Follows the changes in every store that `wants` picks, including those that the world makes later. */
export class Watcher {
  readonly stores: Store[] = [];
  readonly #world: World;
  readonly #wants: (kind: Kind) => boolean;
  readonly #changes: Changes[] = [];
  readonly #despawns: Changes;
  readonly #runs = new Runs();
  #storesSeen = 0;

  constructor(world: World, wants: (kind: Kind) => boolean) {
    this.#world = world;
    this.#wants = wants;
    const { kind, observers } = world.storage.entities;
    this.#despawns = new Changes(kind.layout, observers);
  }

  /**
   * Visits each slot whose entity has gone, and then each that has changed in each store, and forgets them. With
   * `wrote`, `changed` hears only of what came or went, and that of each range that was written.
   */
  drain(
    gone: (slot: number) => void,
    changed: (slot: number, kind: Kind) => void,
    wrote?: (start: number, end: number, kind: Kind) => void,
  ): void {
    this.discover();
    const runs = this.#runs;
    if (this.#despawns.anyAddedOrRemoved) this.#despawns.removed.runs(runs).forEachSlot(gone);
    for (let i = 0; i < this.stores.length; i++) {
      const { any, anyAddedOrRemoved, added, removed, written } = this.#changes[i]!;
      const { kind } = this.stores[i]!;
      const visit = (slot: number): void => changed(slot, kind);
      if (anyAddedOrRemoved) for (const slots of [removed, added]) slots.runs(runs).forEachSlot(visit);
      if (!any) continue;
      const { bounds, length } = written.runs(runs);
      if (wrote) for (let run = 0; run < length; run += 2) wrote(bounds[run]!, bounds[run + 1]!, kind);
      else runs.forEachSlot(visit);
    }
    this.forget();
  }

  /** Good during `drain`. */
  wasAdded(kind: Kind, slot: number): boolean {
    return this.#changes[this.stores.findIndex((store) => store.kind === kind)]!.added.has(slot);
  }

  forget(): void {
    this.discover();
    this.#despawns.clear();
    for (const changes of this.#changes) changes.clear();
  }

  /** Starts on the stores that have been made since. */
  discover(): void {
    const { stores } = this.#world.storage;
    if (stores.length === this.#storesSeen) return;
    this.#storesSeen = stores.length;
    for (const store of stores) {
      if (this.stores.includes(store) || !this.#wants(store.kind)) continue;
      this.stores.push(store);
      this.#changes.push(this.#world.track(store.kind));
    }
  }
}
