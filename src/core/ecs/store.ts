import { DEVELOPMENT, USES_COLLISION } from '#mode';
import type { Bag } from '../schema/index.ts';
import type { Accessor } from './accessor.ts';
import type { Changes } from './changes.ts';
import { Column, rowsOf } from './column.ts';
import type { Kind } from './component.ts';
import type { Place } from './layout.ts';
import { Runs, SlotSet } from './slot-set.ts';
import { ValueColumn, type OpenDrafts } from './value-column.ts';

const FIRST_CAPACITY = 16;
/** Direct rows may take this many times the memory of packed ones, as they are that much quicker. */
const DIRECT_ALLOWANCE = 8;
const PACKED_ROW_OVERHEAD_BYTES = 48;
const NEGLIGIBLE_BYTES = 2048;

/**
 * One kind's data in one world. A common component is *direct*: an entity's row is its slot. A rare one
 * is *packed*: rows are handed out in turn and found through a map. A store changes between the two as
 * it fills and empties, and nothing that rules can observe depends on which it is.
 */
export class Store {
  readonly kind: Kind;
  readonly columns: Column[];
  readonly values: ValueColumn[];
  /** The rows in use. */
  present: SlotSet = new SlotSet();
  count = 0;
  /** No row at or above this is in use. */
  extent = 0;
  capacity: number = FIRST_CAPACITY;
  /** Null while direct. A removed slot keeps its row, and its values, until `settle`. */
  rowBySlot: Map<number, number> | null = null;
  slotByRow: number[] = [];
  /** Counts changes to which slots are here. */
  structure = 0;
  /** Stays direct for good, because its columns have been handed out. */
  pinned = false;
  /** Whether it has ever been lent for writing, which a new observer may have come too late to hear of. */
  lent = false;
  /** The lease in which it was last lent for writing. */
  lentIn = -1;
  /** An observer that counts its changes, once a derived value has read it. */
  revisions: { readonly count: number } | null = null;
  /** How many running loops need it to stay direct. */
  held = 0;
  /** How many running loops hold its arrays, so that it must not grow. */
  borrowed = 0;
  /** Slots removed since the last `settle`, in its first `removedCount` elements. */
  readonly removed: number[] = [];
  removedCount = 0;
  readonly observers: Changes[] = [];
  /** Gains each row as an accessor or a compiled loop sets it, for an observer that looks while they are live. */
  setRows: SlotSet | null = null;
  /** A shipping build's accessors by row, for each struct and access; see `accessorAt`. */
  readonly accessors: ((Accessor | undefined)[] | undefined)[];
  readonly #initials: Float64Array;

  constructor(kind: Kind, open: OpenDrafts, shared: boolean) {
    const { scalars, values, structs } = kind.layout;
    this.kind = kind;
    this.columns = scalars.map((place) => new Column(place.schema.array, this.capacity, shared));
    this.values = values.map((place) => new ValueColumn(place, rowsOf(this.capacity), open));
    this.accessors = rowsOf(structs.length * 2);
    this.#initials = Float64Array.from(scalars, (place) => place.initial);
  }

  /** The slot's row, even just after its removal; -1 only where there is surely none. */
  rowOf(slot: number): number {
    return this.rowBySlot === null ? slot : (this.rowBySlot.get(slot) ?? -1);
  }

  /** As `rowOf`, for a compiled loop that is about to set a field. */
  rowToSet(slot: number): number {
    if (USES_COLLISION) this.setRows?.add(slot);
    return this.rowOf(slot);
  }

  has(slot: number): boolean {
    const row = this.rowOf(slot);
    return row >= 0 && this.present.has(row);
  }

  /** Gives the slot a row, unless it has one. A new row's values are undefined. */
  insert(slot: number): number {
    const row = this.rowBySlot === null && slot < this.capacity ? slot : this.#findRoom(slot);
    if (this.present.add(row)) {
      if (row >= this.extent) this.extent = row + 1;
      this.count++;
      this.structure++;
    }
    return row;
  }

  /** Gives the slot its defaults, adding it if it is absent. */
  reset(slot: number): number {
    const row = this.insert(slot);
    const { columns } = this;
    const initials = this.#initials;
    for (let i = 0; i < columns.length; i++) columns[i]!.data[row] = initials[i]!;
    if (this.values.length > 0 || this.observers.length > 0) this.#resetRest(slot, row);
    return row;
  }

  #resetRest(slot: number, row: number): void {
    const { values, observers } = this;
    for (let i = 0; i < values.length; i++) values[i]!.reset(row, this.kind.layout.values[i]!.initial);
    for (let i = 0; i < observers.length; i++) observers[i]!.noteAdded(slot);
  }

  /** The slot must be present. */
  remove(slot: number): void {
    this.present.delete(this.rowOf(slot));
    this.count--;
    this.structure++;
    this.removed[this.removedCount++] = slot;
    for (let i = 0; i < this.observers.length; i++) this.observers[i]!.noteRemoved(slot);
  }

  /** Lets go of removed rows, now that no accessor may read them. */
  settle(): void {
    for (let i = 0; this.values.length > 0 && i < this.removedCount; i++) {
      const slot = this.removed[i]!;
      if (!this.has(slot)) for (const column of this.values) column.reset(this.rowOf(slot), undefined);
    }
    this.removedCount = 0;
  }

  markWritten(slot: number): void {
    this.lent = true;
    for (let i = 0; i < this.observers.length; i++) this.observers[i]!.noteLent(slot);
  }

  /** Sets the fields that `input` has, and leaves the others. */
  assign(place: Place, row: number, input: unknown): void {
    if (place.sort === 'scalar') {
      const { schema, plain, intake, index } = place;
      const stored =
        plain && !DEVELOPMENT ? (input as number) : schema.toColumn(schema.accept(input, intake));
      this.columns[index]!.data[row] = stored;
      if (USES_COLLISION) this.setRows?.add(row);
    } else if (place.sort === 'value') {
      this.values[place.index]!.set(row, input);
    } else {
      const source = place.schema.expand(input, place.intake);
      for (const name in source) {
        const field = place.fields.get(name);
        const given = source[name];
        if (field === undefined) {
          if (!('$copy' in source)) place.schema.checkKnown(name, place.intake);
        } else if (given !== undefined) {
          this.assign(field, row, given);
        }
      }
    }
  }

  /** A row as plain values, to be looked at now and not kept. */
  peek(row: number, place: Place = this.kind.layout.root): unknown {
    if (place.sort === 'scalar') return place.schema.fromColumn(this.columns[place.index]!.data[row]!);
    if (place.sort === 'value') return this.values[place.index]!.peek(row);
    const struct: Bag = {};
    for (const [name, field] of place.fields) struct[name] = this.peek(row, field);
    return struct;
  }

  /** The slots that are here. */
  slots(out: Runs = new Runs()): Runs {
    if (this.rowBySlot === null) return this.present.runs(out);
    out.clear();
    const slots = Int32Array.from(this.slotByRow.filter((_, row) => this.present.has(row)));
    for (const slot of slots.sort()) out.append(slot);
    return out;
  }

  pin(): void {
    this.pinned = true;
    if (this.rowBySlot !== null) this.#rearrange(0);
  }

  /** Gives back memory that the live data no longer needs. */
  tidy(): void {
    if (this.capacity <= 4 * FIRST_CAPACITY) return;
    const end = this.rowBySlot === null ? this.present.end() : this.count;
    if (this.capacity > 4 * end || (this.rowBySlot === null && !this.#suitsDirect(end, this.count * 2))) {
      this.removed.length = 0;
      this.#rearrange(0);
    }
  }

  /** Keeps the rows where they are. */
  grow(capacity: number): void {
    this.capacity = capacity;
    for (const column of this.columns) column.resize(capacity);
    for (const column of this.values) column.items.length = capacity;
    for (const accessors of this.accessors) if (accessors) accessors.length = capacity;
  }

  #suitsDirect(slots: number, count: number): boolean {
    const { rowBytes } = this.kind.layout;
    const allowed = Math.max(
      NEGLIGIBLE_BYTES,
      count * (rowBytes + PACKED_ROW_OVERHEAD_BYTES) * DIRECT_ALLOWANCE,
    );
    return this.pinned || this.held > 0 || slots * (rowBytes + 1 / 8) <= allowed;
  }

  #findRoom(slot: number): number {
    if (this.rowBySlot === null) {
      if (this.#suitsDirect(slot + 1, this.count + 1)) this.grow(Math.max(slot + 1, this.capacity * 2));
      else this.#rearrange(slot + 1);
    } else if (this.extent === this.capacity && !this.rowBySlot.has(slot)) {
      this.#rearrange(slot + 1);
    }
    if (this.rowBySlot === null) return slot;
    if (!this.rowBySlot.has(slot)) this.rowBySlot.set(slot, this.slotByRow.push(slot) - 1);
    return this.rowBySlot.get(slot)!;
  }

  /** Lays the rows out afresh, in whichever way now suits, with room for one more slot below `end`. */
  #rearrange(end: number): void {
    const kept = new Set(this.removed.slice(0, this.removedCount));
    this.slots().forEachSlot((slot) => kept.add(slot));
    const slots = [...kept];
    const top = slots.reduce((highest, slot) => Math.max(highest, slot + 1), end);
    const direct = this.#suitsDirect(top, slots.length + 1);
    const capacity = Math.max(FIRST_CAPACITY, direct ? top : slots.length * 2);
    const from = slots.map((slot) => this.rowOf(slot));
    const to = direct ? slots : slots.map((_, row) => row);
    const moved = <Item>(items: Item[]): (Item | undefined)[] => {
      const rows = rowsOf<Item>(capacity);
      from.forEach((row, i) => (rows[to[i]!] = items[row]));
      return rows;
    };

    const present = new SlotSet();
    from.forEach((row, i) => this.present.has(row) && present.add(to[i]!));
    for (const column of this.columns) column.move(capacity, from, to);
    for (const column of this.values) column.replace(moved(column.items));
    this.accessors.forEach((accessors, i) => {
      this.accessors[i] = accessors && moved(accessors);
      this.accessors[i]?.forEach((accessor, row) => accessor && (accessor.$row = row));
    });
    this.present = present;
    this.capacity = capacity;
    this.extent = direct ? top : slots.length;
    this.setPackedSlots(direct ? null : slots);
  }

  /** Says which slot each row belongs to, or with null that the store is direct. */
  setPackedSlots(slots: number[] | null): void {
    this.slotByRow = slots ?? [];
    this.rowBySlot = slots && new Map(slots.map((slot, row) => [slot, row]));
  }
}
