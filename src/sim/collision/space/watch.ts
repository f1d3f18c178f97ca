import {
  Changes,
  Runs,
  SlotSet,
  type Kind,
  type World,
  type Store,
  type Storage,
} from '../../../core/ecs/index.ts';

const runs = /* @__PURE__ */ new Runs();

/**
 * Which slots of a component may have changed. A write is declared before it is made, so a slot that the running
 * system has asked to write stays in doubt until that system ends, however often it is looked at meanwhile.
 * An exact watch, of a pinned store, hears of each number that is set, so only a column loop leaves it in doubt.
 */
export class Watch extends Changes {
  readonly store: Store;
  readonly #storage: Storage;
  readonly #open = new SlotSet();
  /** The lease under which writes were last declared, or -1 once it has been seen to end. */
  #openIn = -1;

  constructor(world: World, kind: Kind, isExact = false) {
    const { storage } = world;
    super(kind.layout, storage.store(kind).observers);
    this.store = storage.store(kind);
    this.#storage = storage;
    if (isExact) this.store.setRows = this.written;
    const slots = this.store.slots();
    this.noteAdded(slots);
    if (this.store.lent) this.noteWritten(slots);
  }

  get pending(): boolean {
    return this.any || this.#openIn >= 0;
  }

  override noteWritten(slots: number | Runs): void {
    this.#note(this.#open, slots);
  }

  override noteLent(slots: number | Runs): void {
    this.#note(this.store.setRows === this.written ? this.written : this.#open, slots);
  }

  override noteAdded(slots: number | Runs): void {
    include(this.added, slots);
    this.any = this.anyAddedOrRemoved = true;
  }

  override noteRemoved(slots: number | Runs): void {
    this.noteAdded(slots);
  }

  /** Those that have gained or lost the component. They are good until the next call on any watch. */
  replaced(): Runs {
    return this.anyAddedOrRemoved ? this.added.runs(runs) : runs.clear();
  }

  /** Those whose values may have changed, good for as long. */
  altered(): Runs {
    if (this.#openIn !== this.#storage.lease) this.#close();
    if (this.#openIn >= 0) this.written.addRuns(this.#open.runs(runs));
    return this.written.runs(runs);
  }

  override clear(): void {
    if (this.#openIn !== this.#storage.lease) this.#close();
    this.any = true;
    super.clear();
  }

  /** Tells the other observers of a write that this one's owner has taken up itself. */
  announce(slots: number | Runs, columns?: number): void {
    const { observers } = this.store;
    for (let i = 0; i < observers.length; i++)
      if (observers[i] !== this) observers[i]!.noteWritten(slots, columns);
  }

  #note(set: SlotSet, slots: number | Runs): void {
    if (this.#openIn !== this.#storage.lease) this.#close();
    this.#openIn = this.#storage.lease;
    include(set, slots);
  }

  #close(): void {
    if (this.#openIn < 0) return;
    this.written.addRuns(this.#open.runs(closing));
    this.#open.clear();
    this.#openIn = -1;
    this.any = true;
  }
}

const closing = /* @__PURE__ */ new Runs();

function include(set: SlotSet, slots: number | Runs): void {
  if (typeof slots === 'number') set.add(slots);
  else set.addRuns(slots);
}
