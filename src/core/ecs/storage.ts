import { USES_CLEARED, USES_DERIVED } from '#mode';
import { fail } from '../errors/index.ts';
import { describeValue, integer, number, type Entity } from '../schema/index.ts';
import type { Column } from './column.ts';
import { component, type Kind } from './component.ts';
import { describeEntity, LAST_GENERATION, MAX_ENTITIES, slotOf } from './entity.ts';
import { clearReferences } from './references.ts';
import { lowestBit, SlotSet } from './slot-set.ts';
import { Store } from './store.ts';
import { OpenDrafts } from './value-column.ts';

/** `kinds` has bit `id % 32` set for each kind that the entity has had, so a despawn needn't ask them all. */
const Identity = /* @__PURE__ */ (() => component('$Identity', { handle: number(), kinds: integer() }))();

const LEASES_BETWEEN_TIDYING = 2048;

/**
 * A world's entities and stores, and the scopes that make change safe. Inside a scope (a system, or a
 * query's loop) a change shows at once, but what is removed keeps its slot and values until the
 * outermost scope ends. So no loop meets a slot's next owner, and no accessor passes to one.
 */
export class Storage {
  readonly entities: Store;
  readonly handles: Column;
  /** Every store but `entities`, by name. */
  readonly stores: Store[] = [];
  readonly open: OpenDrafts = new OpenDrafts();
  /** What spawns are given. It rises past an entity's own when that entity goes, so no handle recurs. */
  generation = 1;
  /** Counts additions and removals, so that a loop knows when to look again. */
  structure = 0;
  /** Accessors are good while this stays the same. */
  lease = 0;
  /** Counts the times that removed rows were let go. */
  settled = 0;
  depth = 0;
  /** Gathers the stores that are read while a derived value is worked out. */
  reads: Set<Store> | null = null;
  /** The same for what lies outside the stores, such as the tick's number: by subject, whether it is still as it was read. */
  checks: Map<unknown, () => boolean> | null = null;
  readonly shared: boolean;
  readonly #kinds: Column;
  readonly #byId: (Store | undefined)[] = [];
  readonly #byBit: Store[][] = Array.from({ length: 32 }, () => []);
  /** Stores with `cleared` references. */
  readonly #referrers: Store[] = [];
  /** Live slots, and those freed in this scope. */
  readonly #taken = new SlotSet();
  /** Every slot below this is taken. */
  #firstFree = 0;
  /** Stores with removed rows, in the first `#unsettledCount` elements. */
  readonly #unsettled: Store[] = [];
  #unsettledCount = 0;

  constructor(shared: boolean) {
    this.shared = shared;
    this.entities = new Store(Identity, this.open, shared);
    this.entities.pin();
    [this.handles, this.#kinds] = this.entities.columns as [Column, Column];
  }

  existing(kind: Kind): Store | undefined {
    return USES_DERIVED && this.reads ? this.store(kind) : this.#byId[kind.id];
  }

  store(kind: Kind): Store {
    // A broken import gives undefined, which deserves a better error than a TypeError.
    const store = this.#byId[kind?.id] ?? this.#createStore(kind);
    if (USES_DERIVED) this.reads?.add(store);
    return store;
  }

  isAlive(entity: Entity): boolean {
    const slot = slotOf(entity);
    return this.entities.present.has(slot) && this.handles.data[slot] === entity;
  }

  /** The slot of a living entity. `verb` says what was being done, for the error. */
  slotOfLiving(entity: Entity, verb: string): number {
    if (this.isAlive(entity)) return slotOf(entity);
    return fail(
      'entity-stale',
      `Can't ${verb} entity ${describeEntity(entity)}, which is not alive.`,
      'It may have been despawned since the handle was taken: ask isAlive first.',
    );
  }

  entityAt(slot: number): Entity {
    return this.handles.data[slot] as Entity;
  }

  /** Makes an entity with no components in the lowest free slot, which it returns. */
  create(): number {
    const slot = this.#taken.firstGap(this.#firstFree);
    if (slot >= MAX_ENTITIES) {
      fail(
        'entity-limit',
        `A world holds at most ${MAX_ENTITIES} entities.`,
        'Despawn those that are done with.',
      );
    }
    this.#firstFree = slot + 1;
    this.occupy(slot, this.generation * MAX_ENTITIES + slot);
    return slot;
  }

  occupy(slot: number, handle: number): void {
    this.#taken.add(slot);
    this.entities.insert(slot);
    this.handles.data[slot] = handle;
    this.#kinds.data[slot] = 0;
  }

  /** Must be called in a scope. */
  destroy(slot: number): void {
    for (let bits = this.#kinds.data[slot]!; bits !== 0; bits &= bits - 1) {
      const stores = this.#byBit[lowestBit(bits)]!;
      for (let i = 0; i < stores.length; i++) if (stores[i]!.has(slot)) this.detach(stores[i]!, slot);
    }
    if (this.entityAt(slot) === this.generation * MAX_ENTITIES + slot)
      this.generation = (this.generation % LAST_GENERATION) + 1;
    this.detach(this.entities, slot);
  }

  /** Gives the slot the kind's defaults, and returns its row. */
  attach(store: Store, slot: number): number {
    this.#kinds.data[slot]! |= 1 << store.kind.id;
    this.structure++;
    return store.reset(slot);
  }

  /** Must be called in a scope, for a slot that the store has. */
  detach(store: Store, slot: number): void {
    if (store.removedCount === 0) this.#unsettled[this.#unsettledCount++] = store;
    this.structure++;
    store.remove(slot);
  }

  enter(): void {
    this.depth++;
  }

  leave(): void {
    if (--this.depth === 0 && this.#unsettledCount > 0) this.#settle();
  }

  /** Checks what was changed in place, and ends the life of every accessor. */
  endLease(): void {
    try {
      this.open.close();
    } finally {
      this.open.abandon();
      this.lease++;
    }
    if (this.lease % LEASES_BETWEEN_TIDYING === 0 && this.depth === 0) this.tidy();
  }

  tidy(): void {
    this.entities.tidy();
    for (const store of this.stores) store.tidy();
  }

  /** Catches up after the stores were replaced wholesale. */
  resume(generation: number): void {
    this.generation = generation;
    this.#taken.copy(this.entities.present);
    this.#firstFree = 0;
    this.structure++;
    this.lease++;
  }

  #settle(): void {
    const { removed, removedCount } = this.entities;
    for (let i = 0; i < removedCount; i++) {
      this.#taken.delete(removed[i]!);
      if (removed[i]! < this.#firstFree) this.#firstFree = removed[i]!;
    }
    while (this.#unsettledCount > 0) this.#unsettled[--this.#unsettledCount]!.settle();
    this.settled++;
    if (USES_CLEARED && removedCount > 0 && this.#referrers.length > 0) this.#clearReferences();
  }

  #clearReferences(): void {
    for (const store of this.#referrers) clearReferences(store, (entity) => this.isAlive(entity));
  }

  #createStore(kind: Kind): Store {
    if (!kind?.layout)
      fail('component-expected', `Expected a component, found ${describeValue(kind)}.`, 'Check its import.');
    const after = this.stores.findIndex((store) => store.kind.name >= kind.name);
    if (this.stores[after]?.kind.name === kind.name) {
      fail('name-taken', `Two components or resources are named "${kind.name}".`, 'Rename one of them.');
    }
    const store = new Store(kind, this.open, this.shared);
    this.stores.splice(after < 0 ? this.stores.length : after, 0, store);
    while (this.#byId.length < kind.id) this.#byId.push(undefined);
    this.#byId[kind.id] = store;
    if (USES_CLEARED && kind.layout.cleared.length > 0) this.#referrers.push(store);
    if (kind.role !== 'resource') this.#byBit[kind.id & 31]!.push(store);
    return store;
  }
}
