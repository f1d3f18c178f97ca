import { DEVELOPMENT } from '#mode';
import { fail } from '../errors/index.ts';
import type { Entity, Thawed } from '../schema/index.ts';
import { rowsOf, type Column } from './column.ts';
import { describeEntity } from './entity.ts';
import type { Place, ScalarPlace, StructPlace } from './layout.ts';
import { thaw } from './plain.ts';
import type { Storage } from './storage.ts';
import type { Store } from './store.ts';

/**
 * Named fields over one row. A shipping build keeps one for each row and hands it out again, so that
 * nothing is allocated and no two entities share one. Development makes a guarded one each time.
 *
 * There is a class for each struct, shared by all worlds, which keeps the rules' call sites monomorphic.
 * Members start with `$`, which no field may.
 */
export abstract class Accessor {
  declare readonly $store: Store;
  declare readonly $columns: Column[];
  declare $row: number;

  constructor(store: Store) {
    this.$store = store;
    this.$columns = store.columns;
  }

  abstract $nested(place: StructPlace, writable: boolean): Accessor;
  abstract $copy(): unknown;

  toJSON(): unknown {
    return this.$copy();
  }
}

abstract class RowAccessor extends Accessor {
  constructor(store: Store, row: number) {
    super(store);
    this.$row = row;
  }

  $nested(place: StructPlace, writable: boolean): Accessor {
    return accessorAt(this.$store, place, this.$row, writable);
  }
}

abstract class GuardedAccessor extends Accessor {
  declare readonly $storage: Storage;
  declare readonly $slot: number;
  declare readonly $entity: Entity;
  declare readonly $lease: number;
  declare readonly $settled: number;

  constructor(store: Store, slot: number, storage: Storage, entity: Entity, settled: number) {
    super(store);
    this.$storage = storage;
    this.$slot = slot;
    this.$entity = entity;
    this.$lease = storage.lease;
    this.$settled = settled;
  }

  $nested(place: StructPlace, writable: boolean): Accessor {
    guardedRow.call(this);
    return new (classFor(place, writable))(
      this.$store,
      this.$slot,
      this.$storage,
      this.$entity,
      this.$settled,
    );
  }
}

function guardedRow(this: GuardedAccessor): number {
  const { $storage: storage, $store: store, $slot: slot } = this;
  const { name, role } = store.kind;
  if (storage.lease !== this.$lease) {
    const of = role === 'resource' ? name : `${name} of entity ${describeEntity(this.$entity)}`;
    fail(
      'accessor-expired',
      `An accessor for ${of} was kept past the end of a system, or across a restore.`,
      'Keep the entity and ask again, or keep copy(accessor).',
    );
  }
  const gone = storage.settled !== this.$settled && role !== 'resource';
  if (gone && !(storage.isAlive(this.$entity) && store.has(slot))) {
    fail(
      'accessor-expired',
      `An accessor was used after entity ${describeEntity(this.$entity)} lost its ${name}.`,
      'Read it first, or keep copy(accessor).',
    );
  }
  return store.rowOf(slot);
}

/** An accessor for a slot that the store has. */
export function lend(storage: Storage, store: Store, slot: number, writable: boolean): Accessor {
  const { root } = store.kind.layout;
  if (!DEVELOPMENT) return accessorAt(store, root, store.rowOf(slot), writable);
  return new (classFor(root, writable))(store, slot, storage, storage.entityAt(slot), storage.settled);
}

/** A shipping build's accessors for one struct, by row. The array is replaced only when the rows move. */
export function accessorsOf(store: Store, place: StructPlace, writable: boolean): (Accessor | undefined)[] {
  return (store.accessors[place.index * 2 + (writable ? 1 : 0)] ??= rowsOf(store.capacity));
}

function accessorAt(store: Store, place: StructPlace, row: number, writable: boolean): Accessor {
  return (accessorsOf(store, place, writable)[row] ??= new (classFor(place, writable))(store, row));
}

type AccessorClass = new (
  store: Store,
  rowOrSlot: number,
  storage?: Storage,
  entity?: Entity,
  settled?: number,
) => Accessor;

const readers = /* @__PURE__ */ new WeakMap<StructPlace, AccessorClass>();
const writers = /* @__PURE__ */ new WeakMap<StructPlace, AccessorClass>();

function classFor(place: StructPlace, writable: boolean): AccessorClass {
  const classes = writable ? writers : readers;
  const known = classes.get(place);
  if (known) return known;
  const Base = (DEVELOPMENT ? GuardedAccessor : RowAccessor) as AccessorClass as new () => RowAccessor;
  class Fields extends (Base as new () => object) {
    $copy(): unknown {
      return place.schema.accept(this, place.intake);
    }
  }
  for (const [name, field] of place.fields) {
    const set = writable ? setter(field) : refusal(field);
    Object.defineProperty(Fields.prototype, name, { get: getter(field, writable), set, enumerable: true });
  }
  if (DEVELOPMENT) {
    Object.defineProperty(Fields.prototype, '$row', { get: guardedRow });
    Object.defineProperty(Fields.prototype, Symbol.for('nodejs.util.inspect.custom'), {
      value: Fields.prototype.$copy,
    });
  }
  classes.set(place, Fields as object as AccessorClass);
  return classFor(place, writable);
}

function getter(place: Place, writable: boolean): (this: Accessor) => unknown {
  const { index } = place;
  if (place.sort === 'struct') {
    return function () {
      return this.$nested(place, writable);
    };
  }
  if (place.sort === 'value') {
    return function () {
      return this.$store.values[index]!.get(this.$row, writable);
    };
  }
  return place.plain ? plainGetter(index) : convertingGetter(place);
}

function plainGetter(index: number): (this: Accessor) => number {
  return function () {
    return this.$columns[index]!.data[this.$row]!;
  };
}

function convertingGetter({ index, schema }: ScalarPlace): (this: Accessor) => unknown {
  return function () {
    return schema.fromColumn(this.$columns[index]!.data[this.$row]!);
  };
}

function setter(place: Place): (this: Accessor, value: unknown) => void {
  const { index } = place;
  if (!DEVELOPMENT && place.sort === 'scalar' && place.plain) {
    return function (value) {
      this.$columns[index]!.data[this.$row] = value as number;
    };
  }
  return function (value) {
    this.$store.assign(place, this.$row, value);
  };
}

function refusal({ path }: Place): (this: Accessor) => never {
  return function () {
    const { name } = this.$store.kind;
    return fail('write-undeclared', `${path} was set through a reading accessor.`, `Ask for write(${name}).`);
  };
}

/** A plain, deep copy of an accessor or of any value from one, to keep, to spread or to change. */
export function copy<Shown>(value: Shown): Thawed<Shown> {
  return thaw(value) as Thawed<Shown>;
}
