import { USES_DERIVED } from '#mode';
import { fail } from '../errors/index.ts';
import type { Entity, Fields, Frozen, Inits, Values } from '../schema/index.ts';
import { lend } from './accessor.ts';
import { Inactive, spreadActivity, SwitchedOff } from './activity.ts';
import { Changes } from './changes.ts';
import { arraysOf, eachRange } from './column-loop.ts';
import {
  latestKind,
  type Addition,
  type Component,
  type Kind,
  type KindFinder,
  type Resource,
} from './component.ts';
import { each, type Callback } from './each.ts';
import { describeEntity, slotOf, type LivingEntity } from './entity.ts';
import type { EventKind, EventReader } from './events.ts';
import { Hierarchy, Parent, refuseManaged } from './hierarchy.ts';
import { Queries } from './query.ts';
import type { Runs } from './slot-set.ts';
import { Snapshot } from './snapshot.ts';
import { diffStates, hashState, type Difference } from './state.ts';
import { Storage } from './storage.ts';
import type { Store } from './store.ts';
import type { ColumnArguments, Columns, EachArguments, Holdable, Term } from './terms.ts';
import { settled } from './value-column.ts';

/** For a new `World`. */
export interface WorldOptions {
  /** Puts columns in `SharedArrayBuffer`s where the platform has them. */
  readonly shared?: boolean;
}

/** Entities, their components, resources and pending events. */
export class World {
  /** @internal */
  readonly storage: Storage;
  /** What the names of components in files mean. */
  findKind: KindFinder = latestKind;
  /** @internal Itself, or the world that it was first forked from, which has the rules and the assets. */
  original: World = this;
  readonly #queries: Queries;
  readonly #hierarchy: Hierarchy;
  #readers = new Map<EventKind, readonly EventReader[]>();
  /** Additions that wait for a column loop to end, since they could move the arrays that it holds. */
  readonly #waiting = new Map<Entity, Addition[]>();

  constructor({ shared = false }: WorldOptions = {}) {
    this.storage = new Storage(shared && typeof SharedArrayBuffer === 'function');
    this.#queries = new Queries(this.storage);
    this.#hierarchy = new Hierarchy(this.storage);
  }

  get entityCount(): number {
    if (USES_DERIVED) this.storage.reads?.add(this.storage.entities);
    return this.storage.entities.count;
  }

  /** Makes an entity in the lowest free slot. It can be read at once, but no running loop visits it. */
  spawn(...additions: Addition[]): Entity {
    const slot = this.storage.create();
    const entity = this.storage.entityAt(slot);
    try {
      for (let i = 0; i < additions.length; i++) this.#add(entity, slot, additions[i]!);
    } catch (error) {
      this.despawn(entity);
      throw error;
    }
    return entity;
  }

  /** Removes an entity and all its descendants. Accessors for them still read until the system ends. */
  despawn(entity: Entity): void {
    const { storage } = this;
    const slot = storage.slotOfLiving(entity, 'despawn');
    storage.enter();
    if (this.#hierarchy.includes(slot)) this.#hierarchy.destroy(entity);
    else storage.destroy(slot);
    storage.leave();
  }

  /** Despawns every match, some of which may go with their parents. */
  despawnAll(terms: readonly Term[]): void {
    for (const entity of this.all(terms)) if (this.isAlive(entity)) this.despawn(entity);
  }

  isAlive(entity: Entity | null): entity is LivingEntity {
    if (USES_DERIVED) this.storage.reads?.add(this.storage.entities);
    return entity !== null && this.lives(entity);
  }

  /** Adds components, replacing any that the entity has already. */
  add(entity: Entity, ...additions: Addition[]): void {
    const slot = this.storage.slotOfLiving(entity, 'add to');
    for (let i = 0; i < additions.length; i++) this.#add(entity, slot, additions[i]!);
  }

  /** Returns whether the entity had the component. */
  remove(entity: Entity, component: Holdable): boolean {
    const { storage } = this;
    const slot = storage.slotOfLiving(entity, 'remove from');
    const store = storage.store(component);
    const waiting = store.borrowed > 0 && this.#waiting.get(entity);
    if (waiting)
      this.#waiting.set(
        entity,
        waiting.filter((addition) => addition.component !== component),
      );
    if (!store.has(slot)) return false;
    storage.enter();
    if (component === Parent) {
      this.#hierarchy.detach(entity);
      spreadActivity(storage, this.#hierarchy, entity);
    } else {
      storage.detach(store, slot);
    }
    storage.leave();
    return true;
  }

  /** False for an entity that has gone. */
  has(entity: Entity | null, component: Holdable): boolean {
    return entity !== null && this.storage.store(component).has(slotOf(entity)) && this.lives(entity);
  }

  /** Reads a resource, or a component that the entity must have. */
  get<F extends Fields>(resource: Resource<F>): Frozen<Values<F>>;
  get<F extends Fields>(entity: Entity, component: Component<F>): Frozen<Values<F>>;
  get(owner: Entity | Kind, component?: Kind): unknown {
    return this.#lend(owner, component, false);
  }

  /** As `get`, for changing in place. */
  write<F extends Fields>(resource: Resource<F>): Values<F>;
  write<F extends Fields>(entity: Entity, component: Component<F>): Values<F>;
  write(owner: Entity | Kind, component?: Kind): unknown {
    if (component) refuseManaged(component);
    return this.#lend(owner, component, true);
  }

  /** Gives a resource its defaults again. */
  reset(resource: Resource): void {
    this.write(resource);
    this.storage.store(resource).reset(0);
  }

  /** As `get`, but undefined where the entity has gone or lacks the component. */
  find<F extends Fields>(entity: Entity | null, component: Component<F>): Frozen<Values<F>> | undefined {
    return this.has(entity, component) ? this.get(entity!, component) : undefined;
  }

  /** Queries pass over an inactive entity and its descendants. Their handles and components stay good. */
  setActive(entity: Entity, active: boolean): void {
    if (active) this.remove(entity, SwitchedOff);
    else this.add(entity, SwitchedOff);
    this.storage.enter();
    spreadActivity(this.storage, this.#hierarchy, entity);
    this.storage.leave();
  }

  /** False for an entity that has gone, or that is inactive itself or through an ancestor. */
  isActive(entity: Entity | null): boolean {
    return this.isAlive(entity) && !this.has(entity, Inactive);
  }

  parentOf(child: Entity): Entity | null {
    this.storage.slotOfLiving(child, 'find the parent of');
    this.#readHierarchy();
    return this.#hierarchy.parentOf(child);
  }

  /** In the order that they were attached. */
  childrenOf(parent: Entity): Entity[] {
    this.storage.slotOfLiving(parent, 'list the children of');
    this.#readHierarchy();
    return this.#hierarchy.childrenOf(parent);
  }

  /** Visits, in slot order, each entity that matches now and still does when its turn comes. */
  each<const T extends readonly Term[]>(terms: T, visit: (...args: EachArguments<T>) => void): void {
    each(this.#queries.find(terms), visit as Callback, undefined);
  }

  /** @internal As `each`, with `context` before the other arguments. */
  eachWith(context: object, terms: readonly Term[], visit: (...args: never) => void): void {
    each(this.#queries.find(terms), visit as Callback, context);
  }

  /**
   * Visits each range of matching slots with typed arrays indexed by slot. A component that is added
   * meanwhile, and whose arrays the loop holds, arrives when the loop ends.
   */
  columns<const T extends readonly Term[]>(terms: T, visit: (...args: ColumnArguments<T>) => void): void {
    const query = this.#queries.find(terms);
    this.storage.enter();
    try {
      eachRange(query, visit as Callback);
    } finally {
      this.#addWaiting();
      this.storage.leave();
    }
  }

  /** The entity in a slot that a column loop is visiting. */
  entityAt(slot: number): Entity {
    if (USES_DERIVED) this.storage.reads?.add(this.storage.entities);
    if (this.storage.entities.has(slot)) return this.storage.entityAt(slot);
    return fail(
      'entity-stale',
      `No entity lives in slot ${slot}.`,
      'Pass a slot that the loop has not despawned.',
    );
  }

  count(terms: readonly Term[]): number {
    return this.#queries.find(terms).count();
  }

  all(terms: readonly Term[]): Entity[] {
    const entities: Entity[] = [];
    this.runs(terms).forEachSlot((slot) => entities.push(this.storage.entityAt(slot)));
    return entities;
  }

  /** The match in the lowest slot. */
  first(terms: readonly Term[]): Entity | null {
    const { bounds, length } = this.runs(terms);
    return length > 0 ? this.storage.entityAt(bounds[0]!) : null;
  }

  /** The only match. Any other number of them is an error. */
  one(terms: readonly Term[]): Entity {
    const count = this.count(terms);
    if (count === 1) return this.first(terms)!;
    const names = terms.map((term) =>
      'access' in term ? `${term.access}(${term.component.name})` : term.name,
    );
    return fail(
      'query-not-one',
      `${count} entities match [${names.join(', ')}].`,
      'Use first(), all() or each().',
    );
  }

  /** The slots that match, good until the next structural change. */
  runs(terms: readonly Term[]): Runs {
    return this.#queries.find(terms).runs();
  }

  /** A component's arrays, for reading by slot. They are good until the world next changes. */
  columnsOf<F extends Fields>(component: Component<F>): Columns<Component<F>> {
    return arraysOf(this.storage.store(component)) as Columns<Component<F>>;
  }

  /** Starts noting which slots change. All that have the component now count as just added. */
  track(kind: Kind): Changes {
    const store = this.storage.store(kind);
    const changes = new Changes(kind.layout, store.observers);
    changes.noteAdded(store.slots());
    return changes;
  }

  /** From now on, the reader's kind of event is queued for it. */
  listen(reader: EventReader): void {
    const readers = this.#readers.get(reader.event) ?? [];
    if (!readers.includes(reader)) this.#readers.set(reader.event, [...readers, reader]);
  }

  emit<F extends Fields>(event: EventKind<F>, values: Inits<F> = {}): void {
    this.deliver(event, event.schema.accept(values, event.intake));
  }

  /** @internal */
  deliver(event: EventKind, data: object): void {
    let shared: unknown;
    for (const { inbox } of this.#readers.get(event) ?? [])
      this.write(inbox).events.push((shared ??= settled({ schema: event.schema, path: event.name }, data)));
  }

  /** Empties a reader's queue, oldest first. */
  take<F extends Fields>({ inbox }: EventReader<F>): readonly Frozen<Values<F>>[] {
    const { events } = this.get(inbox);
    if (events.length > 0) this.write(inbox).events = [];
    return events as readonly Frozen<Values<F>>[];
  }

  /**
   * Runs `work` as a system is run. When it ends, the slots that it freed can be taken again, what it
   * changed in place is checked, and its accessors expire.
   */
  transact<Result>(work: () => Result): Result {
    const { storage } = this;
    if (storage.depth > 0) return work();
    storage.endLease();
    storage.enter();
    try {
      const result = work();
      storage.open.close();
      return result;
    } finally {
      storage.open.abandon();
      storage.leave();
      storage.endLease();
    }
  }

  /** Copies the state. Passing an earlier snapshot overwrites it, which spares the allocation. */
  snapshot(reuse: Snapshot = new Snapshot()): Snapshot {
    return reuse.save(this.storage);
  }

  restore(snapshot: Snapshot): void {
    snapshot.restore(this.storage);
  }

  /** An independent world in the same state, in which this one's handles are good. */
  fork(): World {
    const fork = new World();
    fork.findKind = this.findKind;
    fork.original = this.original;
    fork.#readers = new Map(this.#readers);
    fork.restore(this.snapshot());
    return fork;
  }

  /** Sixteen hexadecimal digits that are equal for equal states, on any JavaScript engine. */
  hash(): string {
    return hashState(this.storage);
  }

  /** The first entity and field at which this world, on the left, differs from another. */
  diff(other: World): Difference | undefined {
    return diffStates(this.storage, other.storage);
  }

  /** Unlike `isAlive`, it doesn't make a derived value depend on every spawn. */
  protected lives(entity: Entity): boolean {
    return this.storage.isAlive(entity);
  }

  #readHierarchy(): void {
    if (USES_DERIVED) this.storage.reads?.add(this.storage.store(Parent));
  }

  #add(entity: Entity, slot: number, addition: Addition): void {
    const component = addition?.component;
    const store = this.storage.store(component);
    const { values } = addition;
    if (component === Parent || component.role === 'resource' || store.borrowed > 0) {
      return this.#addUnusual(entity, store, values);
    }
    if (component.beforeReplacing && store.has(slot)) component.beforeReplacing(this, entity);
    if (values === undefined) this.storage.attach(store, slot);
    else this.#addValues(entity, store, values);
  }

  #addValues(entity: Entity, store: Store, values: unknown): void {
    try {
      store.assign(store.kind.layout.root, this.storage.attach(store, slotOf(entity)), values);
    } catch (error) {
      this.remove(entity, store.kind as Holdable);
      throw error;
    }
  }

  #addUnusual(entity: Entity, { kind, borrowed }: Store, given: unknown): void {
    if (kind.role === 'resource')
      fail('component-expected', `${kind.name} is a resource.`, `Use write(${kind.name}).`);
    const values = kind.schema.accept(given ?? {}, kind.layout.root.intake);
    if (borrowed > 0) {
      this.#waiting.set(entity, [...(this.#waiting.get(entity) ?? []), { component: kind, values }]);
      return;
    }
    this.storage.enter();
    try {
      this.#hierarchy.attach(entity, values.entity as Entity);
      spreadActivity(this.storage, this.#hierarchy, entity);
    } finally {
      this.storage.leave();
    }
  }

  #addWaiting(): void {
    if (this.#waiting.size === 0) return;
    const waiting = [...this.#waiting];
    this.#waiting.clear();
    for (const [entity, additions] of waiting) if (this.isAlive(entity)) this.add(entity, ...additions);
  }

  #lend(owner: Entity | Kind, component: Kind | undefined, writable: boolean): unknown {
    const { storage } = this;
    if (component === undefined) {
      if ((owner as Kind)?.role !== 'resource') {
        fail(
          'component-expected',
          'A component was asked for with no entity, or is undefined.',
          'Pass both.',
        );
      }
      const store = storage.store(owner as Kind);
      if (store.count === 0) store.reset(0);
      return this.#lendRow(store, 0, writable);
    }
    const slot = storage.slotOfLiving(owner as Entity, writable ? 'write to' : 'read');
    const store = storage.store(component);
    if (!store.has(slot)) {
      fail(
        'component-missing',
        `Entity ${describeEntity(owner as Entity)} has no ${component.name}.`,
        store.borrowed > 0
          ? 'One added in a column loop arrives when the loop ends.'
          : 'Ask has() first, or use find().',
      );
    }
    return this.#lendRow(store, slot, writable);
  }

  #lendRow(store: Store, slot: number, writable: boolean): unknown {
    if (writable) {
      store.markWritten(slot);
      if (USES_DERIVED) store.lentIn = this.storage.lease;
    }
    return lend(this.storage, store, slot, writable);
  }
}

/** What can be asked of a world without changing it. A tick, a fork and a view's `frame.game` are each one. */
export type WorldReader = Pick<
  World,
  | 'entityCount'
  | 'isAlive'
  | 'isActive'
  | 'has'
  | 'get'
  | 'find'
  | 'parentOf'
  | 'childrenOf'
  | 'entityAt'
  | 'count'
  | 'all'
  | 'first'
  | 'one'
  | 'each'
  | 'columns'
  | 'runs'
  | 'columnsOf'
>;

/** A world that can also say what has changed in it, as a renderer needs. */
export type TrackedWorld = WorldReader & Pick<World, 'track'>;

/** What a system can do with a world. */
export type WorldWriter = WorldReader &
  Pick<
    World,
    | 'spawn'
    | 'despawn'
    | 'despawnAll'
    | 'add'
    | 'remove'
    | 'write'
    | 'reset'
    | 'emit'
    | 'setActive'
    | 'findKind'
  >;
