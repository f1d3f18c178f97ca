import { DEVELOPMENT, USES_COLLISION } from '#mode';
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
  abstract readonly $store: Store;
  abstract $row: number;

  abstract $copy(): unknown;

  toJSON(): unknown {
    return this.$copy();
  }
}

abstract class RowAccessor extends Accessor {
  declare readonly $store: Store;
  declare readonly $columns: Column[];
  declare $row: number;

  constructor(store: Store, row: number) {
    super();
    this.$store = store;
    this.$columns = store.columns;
    this.$row = row;
  }
}

/** What a guarded accessor was made for, and when. Those of its nested structs share it. */
interface Loan {
  readonly storage: Storage;
  readonly store: Store;
  readonly slot: number;
  readonly entity: Entity;
  readonly lease: number;
  readonly settled: number;
}

/** It has one member, because every struct's class runs this code, which makes each use of a member slow. */
abstract class GuardedAccessor extends Accessor {
  declare readonly $loan: Loan;

  constructor(loan: Loan) {
    super();
    this.$loan = loan;
  }

  get $store(): Store {
    return this.$loan.store;
  }

  get $row(): number {
    return guardedRow(this.$loan);
  }
}

function guardedRow(loan: Loan): number {
  const { storage, store, slot, entity } = loan;
  const { name, role } = store.kind;
  if (storage.lease !== loan.lease) {
    const of = role === 'resource' ? name : `${name} of entity ${describeEntity(entity)}`;
    fail(
      'accessor-expired',
      `An accessor for ${of} was kept past the end of a system, or across a restore.`,
      'Keep the entity and ask again, or keep copy(accessor).',
    );
  }
  const gone = storage.settled !== loan.settled && role !== 'resource';
  if (gone && !(storage.isAlive(entity) && store.has(slot))) {
    fail(
      'accessor-expired',
      `An accessor was used after entity ${describeEntity(entity)} lost its ${name}.`,
      'Read it first, or keep copy(accessor).',
    );
  }
  return store.rowOf(slot);
}

/** An accessor for a slot that the store has. */
export function lend(storage: Storage, store: Store, slot: number, writable: boolean): Accessor {
  const { root } = store.kind.layout;
  if (!DEVELOPMENT) return accessorAt(store, root, store.rowOf(slot), writable);
  const { lease, settled } = storage;
  return new (classFor(root, writable))({
    storage,
    store,
    slot,
    entity: storage.entityAt(slot),
    lease,
    settled,
  });
}

/** A shipping build's accessors for one struct, by row. The array is replaced only when the rows move. */
export function accessorsOf(store: Store, place: StructPlace, writable: boolean): (Accessor | undefined)[] {
  return (store.accessors[place.index * 2 + (writable ? 1 : 0)] ??= rowsOf(store.capacity));
}

function accessorAt(store: Store, place: StructPlace, row: number, writable: boolean): Accessor {
  return (accessorsOf(store, place, writable)[row] ??= new (classFor(place, writable))(store, row));
}

type AccessorClass = new (...from: [Store, row: number] | [Loan]) => Accessor;

const readers = /* @__PURE__ */ new WeakMap<StructPlace, AccessorClass>();
const writers = /* @__PURE__ */ new WeakMap<StructPlace, AccessorClass>();

function classFor(place: StructPlace, writable: boolean): AccessorClass {
  const classes = writable ? writers : readers;
  const known = classes.get(place);
  if (known) return known;
  const Base = (DEVELOPMENT ? GuardedAccessor : RowAccessor) as object;
  class Fields extends (Base as new () => object) {
    $copy(): unknown {
      return place.schema.accept(this, place.intake);
    }
  }
  for (const [name, field] of place.fields) {
    const get = DEVELOPMENT ? guardedGetter(field, writable) : getter(field, writable);
    const set = writable ? (DEVELOPMENT ? guardedSetter(field) : setter(field)) : refusal(field);
    Object.defineProperty(Fields.prototype, name, { get, set, enumerable: true });
  }
  if (DEVELOPMENT) {
    Object.defineProperty(Fields.prototype, Symbol.for('nodejs.util.inspect.custom'), {
      value: Fields.prototype.$copy,
    });
  }
  classes.set(place, Fields as object as AccessorClass);
  return classFor(place, writable);
}

function getter(place: Place, writable: boolean): (this: RowAccessor) => unknown {
  const { index } = place;
  if (place.sort === 'struct') {
    return function () {
      return accessorAt(this.$store, place, this.$row, writable);
    };
  }
  if (place.sort === 'value') {
    return function () {
      return this.$store.values[index]!.get(this.$row, writable);
    };
  }
  return place.plain ? plainGetter(index) : convertingGetter(place);
}

function plainGetter(index: number): (this: RowAccessor) => number {
  return function () {
    return this.$columns[index]!.data[this.$row]!;
  };
}

function convertingGetter({ index, schema }: ScalarPlace): (this: RowAccessor) => unknown {
  return function () {
    return schema.fromColumn(this.$columns[index]!.data[this.$row]!);
  };
}

function setter(place: Place): (this: RowAccessor, value: unknown) => void {
  const { index } = place;
  if (place.sort === 'scalar' && place.plain) {
    return function (value) {
      this.$columns[index]!.data[this.$row] = value as number;
      if (USES_COLLISION) this.$store.setRows?.add(this.$row);
    };
  }
  return function (value) {
    this.$store.assign(place, this.$row, value);
  };
}

function guardedGetter(place: Place, writable: boolean): (this: GuardedAccessor) => unknown {
  const { index } = place;
  if (place.sort === 'struct') {
    let Nested: AccessorClass | undefined;
    return function () {
      const loan = this.$loan;
      guardedRow(loan);
      return new (Nested ??= classFor(place, writable))(loan);
    };
  }
  if (place.sort === 'value') {
    return function () {
      const loan = this.$loan;
      return loan.store.values[index]!.get(guardedRow(loan), writable);
    };
  }
  const { plain, schema } = place;
  return function () {
    const loan = this.$loan;
    const stored = loan.store.columns[index]!.data[guardedRow(loan)]!;
    return plain ? stored : schema.fromColumn(stored);
  };
}

function guardedSetter(place: Place): (this: GuardedAccessor, value: unknown) => void {
  return function (value) {
    const loan = this.$loan;
    loan.store.assign(place, guardedRow(loan), value);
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
