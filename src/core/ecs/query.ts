import { USES_DERIVED } from '#mode';
import { fail } from '../errors/index.ts';
import { Inactive } from './activity.ts';
import type { Binding, LoopPlan } from './field-loop.ts';
import { refuseManaged } from './hierarchy.ts';
import { Runs, SlotSet, wordsFor } from './slot-set.ts';
import type { Storage } from './storage.ts';
import type { Store } from './store.ts';
import type { Term } from './terms.ts';

/** A term that gives the callback an argument. */
export interface Argument {
  readonly store: Store;
  readonly writable: boolean;
  readonly optional: boolean;
}

/** The slots that match a list of terms, worked out again only after a structural change. */
export class Query {
  readonly storage: Storage;
  readonly arguments: Argument[] = [];
  /** What each compiled loop needs, or null where it can't serve this query. */
  bindings: WeakMap<LoopPlan, Binding | null> | undefined;
  readonly #required: Store[] = [];
  readonly #excluded: Store[] = [];
  /** Excluded too, unless the terms name it. It is looked into only while it holds an entity. */
  readonly #inactive: Store | undefined;
  #runs = new Runs();
  /** Loops that are reading `#runs`, which must then be replaced and not rewritten. */
  #walkers = 0;
  #structure = -1;

  constructor(storage: Storage, terms: readonly Term[]) {
    this.storage = storage;
    let namesInactive = false;
    terms.forEach((term, index) => {
      const [access, kind] = term && 'access' in term ? [term.access, term.component] : ['read', term];
      if (kind?.role !== 'component' && kind?.role !== 'tag') {
        fail(
          'query-invalid',
          `Term ${index + 1} of a query is no component or tag.`,
          'Read a resource with get().',
        );
      }
      namesInactive ||= kind === Inactive;
      if (access === 'including') return;
      const store = storage.store(kind);
      const [optional, writable] = [access.startsWith('maybe'), access.endsWith('write')];
      if (writable) refuseManaged(kind);
      if (!optional) (access === 'without' ? this.#excluded : this.#required).push(store);
      if (kind.role === 'component' && access !== 'having' && access !== 'without') {
        this.arguments.push({ store, writable, optional });
      }
    });
    if (this.#required.length === 0) this.#required.push(storage.entities);
    this.#inactive = namesInactive ? undefined : storage.store(Inactive);
  }

  matches(slot: number): boolean {
    for (const store of this.#required) if (!store.has(slot)) return false;
    for (const store of this.#excluded) if (store.has(slot)) return false;
    return !(this.#inactive?.count && this.#inactive.has(slot));
  }

  /** Adds every store that its matches and arguments come from. */
  addStoresTo(stores: Set<Store>): void {
    if (!USES_DERIVED) return;
    for (const store of [...this.#required, ...this.#excluded]) stores.add(store);
    for (const { store } of this.arguments) stores.add(store);
    if (this.#inactive) stores.add(this.#inactive);
  }

  count(): number {
    // A store knows its own count, so a loop that spawns and counts needn't gather each time.
    const isWhole = this.#required.length === 1 && this.#excluded.length === 0 && !this.#inactive?.count;
    return isWhole ? this.#required[0]!.count : this.runs().size;
  }

  /** Good until the next structural change. */
  runs(): Runs {
    let structure = this.#inactive?.structure ?? 0;
    for (let i = 0; i < this.#required.length; i++) structure += this.#required[i]!.structure;
    for (let i = 0; i < this.#excluded.length; i++) structure += this.#excluded[i]!.structure;
    if (structure !== this.#structure) {
      if (this.#walkers > 0) this.#runs = new Runs();
      this.#structure = structure;
      this.#gather();
    }
    return this.#runs;
  }

  /** Opens a scope, and returns runs that stay as they are until `end`. */
  begin(note: 'noteWritten' | 'noteLent', writtenColumns?: readonly number[]): Runs {
    const runs = this.runs();
    this.arguments.forEach(({ store, writable, optional }, index) => {
      store.lent ||= writable;
      if (USES_DERIVED && writable) store.lentIn = this.storage.lease;
      if (!writable || optional || runs.length === 0) return;
      for (const observer of store.observers) observer[note](runs, writtenColumns?.[index]);
    });
    this.#walkers++;
    this.storage.enter();
    return runs;
  }

  end(): void {
    this.#walkers--;
    this.storage.leave();
  }

  #gather(): void {
    let rarest: Store | undefined;
    for (const store of this.#required) {
      if (store.rowBySlot !== null && store.count <= (rarest?.count ?? Infinity)) rarest = store;
    }
    if (!rarest) return this.#intersect();
    this.#runs.clear();
    rarest.slots(candidates).forEachSlot((slot) => this.matches(slot) && this.#runs.append(slot));
  }

  #intersect(): void {
    let count = Infinity;
    for (const { present, extent } of this.#required)
      count = Math.min(count, present.words.length, wordsFor(extent));
    matching.reserve(count << 5);
    const words = matching.words.fill(-1, 0, count);
    for (const { present } of this.#required) {
      for (let w = 0, other = present.words; w < count; w++) words[w]! &= other[w]!;
    }
    for (const store of this.#inactive?.count ? [...this.#excluded, this.#inactive] : this.#excluded) {
      const other = store.present.words;
      if (store.rowBySlot === null) {
        for (let w = 0, end = Math.min(count, other.length); w < end; w++) words[w]! &= ~other[w]!;
      } else {
        store.slotByRow.forEach((slot, row) => store.present.has(row) && matching.delete(slot));
      }
    }
    this.#runs.setFromWords(words, count);
  }
}

const matching = /* @__PURE__ */ new SlotSet();
const candidates = /* @__PURE__ */ new Runs();

interface Branch {
  query?: Query;
  next?: Map<Term, Branch>;
}

/** Finds a world's query from its terms, so that they can be written where they are used. */
export class Queries {
  readonly #storage: Storage;
  readonly #root: Branch = {};

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  find(terms: readonly Term[]): Query {
    if (!Array.isArray(terms))
      fail('query-invalid', "A query's terms are not a list.", 'Put them in [brackets].');
    let branch = this.#root;
    for (let i = 0; i < terms.length; i++) {
      const term: Term = terms[i];
      let next = branch.next?.get(term);
      if (!next) (branch.next ??= new Map()).set(term, (next = {}));
      branch = next;
    }
    const query = (branch.query ??= new Query(this.#storage, terms));
    if (USES_DERIVED && this.#storage.reads) query.addStoresTo(this.#storage.reads);
    return query;
  }
}
