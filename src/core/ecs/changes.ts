import type { Layout, Place } from './layout.ts';
import { SlotSet, type Runs } from './slot-set.ts';

const ALL_COLUMNS = -1;

/** Columns past the 31st share a bit, which can only overstate what was written. */
export function columnBit(index: number): number {
  return 1 << Math.min(index, 31);
}

/**
 * Which slots have changed in one component since `clear`, for an observer outside the simulation.
 * It goes by what was declared: a slot counts as written once a writing accessor or column covers it.
 */
export class Changes {
  /** Gained the component. The slot may belong to another entity than before. */
  readonly added: SlotSet = new SlotSet();
  /** Gained it, or may hold other values. */
  readonly written: SlotSet = new SlotSet();
  /** Lost it at some point, whether or not it has it now. */
  readonly removed: SlotSet = new SlotSet();
  /** While this is false all three sets are empty, and needn't be looked through. */
  any = false;
  /** The same, for `added` and `removed`. */
  anyAddedOrRemoved = false;
  #columns = 0;
  readonly #layout: Layout;
  readonly #observers: Changes[];

  constructor(layout: Layout, observers: Changes[]) {
    this.#layout = layout;
    this.#observers = observers;
    observers.push(this);
  }

  /** False only if the field is surely unchanged in every slot, which a compiled loop can tell. */
  mayHaveWritten(field: string): boolean {
    const place = this.#layout.root.fields.get(field);
    return place ? this.#mayHaveWritten(place) : this.any;
  }

  clear(): void {
    if (this.anyAddedOrRemoved) for (const slots of [this.added, this.removed]) slots.clear();
    if (this.any) this.written.clear();
    this.any = this.anyAddedOrRemoved = false;
    this.#columns = 0;
  }

  /** Ends the tracking, and its cost. */
  stop(): void {
    const index = this.#observers.indexOf(this);
    if (index >= 0) this.#observers.splice(index, 1);
  }

  /** @internal */
  noteWritten(slots: number | Runs, columns: number = ALL_COLUMNS): void {
    this.#note(this.written, slots);
    this.#columns |= columns;
  }

  /** @internal As `noteWritten`, where the writes will also reach the store's `setRows`. */
  noteLent(slots: number | Runs, columns?: number): void {
    this.noteWritten(slots, columns);
  }

  /** @internal */
  noteAdded(slots: number | Runs): void {
    this.#note(this.added, slots);
    this.noteWritten(slots);
    this.anyAddedOrRemoved = true;
  }

  /** @internal */
  noteRemoved(slots: number | Runs): void {
    this.#note(this.removed, slots);
    this.anyAddedOrRemoved = true;
  }

  #mayHaveWritten(place: Place): boolean {
    if (place.sort === 'struct')
      return [...place.fields.values()].some((inner) => this.#mayHaveWritten(inner));
    return place.sort === 'scalar' ? (this.#columns & columnBit(place.index)) !== 0 : this.any;
  }

  #note(set: SlotSet, slots: number | Runs): void {
    if (typeof slots === 'number') set.add(slots);
    else set.addRuns(slots);
    this.any = true;
  }
}
