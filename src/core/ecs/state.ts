import { compareValues, formatPath, Hasher, describeValue, type Entity } from '../schema/index.ts';
import { describeEntity } from './entity.ts';
import { Runs } from './slot-set.ts';
import type { Storage } from './storage.ts';
import type { Store } from './store.ts';

/**
 * The stores that say something about the state, by name. A resource comes into being when it is
 * first read, even by the view, so one that still has its defaults must count as absent.
 */
export function significantStores(storage: Storage): Store[] {
  return storage.stores.filter((store) => {
    if (store.count === 0) return false;
    return store.kind.role !== 'resource' || compareValues(store.peek(store.rowOf(0)), defaultsOf(store));
  });
}

function defaultsOf({ kind }: Store): unknown {
  return kind.schema.accept({}, kind.layout.root.intake);
}

const slots = /* @__PURE__ */ new Runs();

/** Goes by names and slots, so it doesn't depend on the order of declaration or on how rows are laid out. */
export function hashState(storage: Storage): string {
  const hasher = new Hasher();
  hasher.number(storage.generation);
  storage.entities.slots(slots);
  hashNumbers(hasher, storage.entities, storage.handles.data);
  for (const store of significantStores(storage)) {
    const { name, layout } = store.kind;
    hasher.string(name);
    store.slots(slots);
    hasher.number(slots.length);
    hasher.numbers(slots.bounds, 0, slots.length);
    for (const place of layout.scalars) {
      if (place.schema.portable) hashNumbers(hasher, store, store.columns[place.index]!.data);
    }
    for (const place of [...layout.scalars.filter(({ schema }) => !schema.portable), ...layout.values]) {
      slots.forEachSlot((slot) => place.schema.hash(store.peek(store.rowOf(slot), place), hasher));
    }
  }
  return hasher.finish();
}

function hashNumbers(hasher: Hasher, store: Store, data: ArrayLike<number>): void {
  if (store.rowBySlot !== null) return slots.forEachSlot((slot) => hasher.number(data[store.rowOf(slot)]!));
  for (let i = 0; i < slots.length; i += 2) hasher.numbers(data, slots.bounds[i]!, slots.bounds[i + 1]!);
}

/** The first place at which two worlds disagree. */
export interface Difference {
  /** Null for a resource, or for the generation that the next spawn will get. */
  readonly entity: Entity | null;
  /** As in `Body.velocity.x`; a bare name where only one side has the component. */
  readonly field: string;
  readonly left: unknown;
  readonly right: unknown;
  readonly message: string;
}

/** The lowest slot that differs, and its first component by name; then resources. */
export function diffStates(left: Storage, right: Storage): Difference | undefined {
  const pairs = new Map<string, [Store | undefined, Store | undefined]>();
  for (const store of significantStores(left)) pairs.set(store.kind.name, [store, undefined]);
  for (const store of significantStores(right))
    pairs.set(store.kind.name, [pairs.get(store.kind.name)?.[0], store]);

  let first = { slot: Infinity, difference: undefined as Difference | undefined };
  const note = (slot: number, entity: Entity | null, name: string, a: unknown, b: unknown): void => {
    const found = slot < first.slot || !first.difference ? compareValues(a, b) : undefined;
    if (found)
      first = { slot, difference: describe(entity, formatPath(name, found.path), found.left, found.right) };
  };
  const living = (storage: Storage, slot: number): Entity | undefined =>
    storage.entities.has(slot) ? storage.entityAt(slot) : undefined;
  const label = (entity: Entity | undefined): string | undefined => entity && describeEntity(entity);

  eachSlot([left.entities, right.entities], (slot) => {
    const [a, b] = [living(left, slot), living(right, slot)];
    note(slot, (a ?? b)!, 'handle', label(a), label(b));
  });
  for (const name of [...pairs.keys()].sort()) {
    const [a, b] = pairs.get(name)!;
    const either = (a ?? b)!;
    if (either.kind.role === 'resource') {
      note(Infinity, null, name, valueAt(a, 0) ?? defaultsOf(either), valueAt(b, 0) ?? defaultsOf(either));
    } else {
      eachSlot([a, b], (slot) => note(slot, left.entityAt(slot), name, valueAt(a, slot), valueAt(b, slot)));
    }
  }
  note(Infinity, null, 'generation', left.generation, right.generation);
  return first.difference;
}

function eachSlot(stores: readonly (Store | undefined)[], visit: (slot: number) => void): void {
  for (const store of stores) store?.slots().forEachSlot(visit);
}

function valueAt(store: Store | undefined, slot: number): unknown {
  return store?.has(slot) ? store.peek(store.rowOf(slot)) : undefined;
}

function describe(entity: Entity | null, field: string, left: unknown, right: unknown): Difference {
  const [a, b] = [left, right].map((value) =>
    value === undefined
      ? 'absent'
      : typeof value === 'object' && value !== null
        ? 'present'
        : describeValue(value),
  );
  const owner = entity === null ? '' : `entity ${describeEntity(entity)}: `;
  return {
    entity,
    field,
    left,
    right,
    message: `${owner}${field} is ${a} on the left and ${b} on the right`,
  };
}
