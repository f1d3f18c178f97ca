import { fail } from '../errors/index.ts';
import { Changes } from './changes.ts';
import type { Storage } from './storage.ts';
import type { Store } from './store.ts';
import type { World } from './world.ts';

/** Counts a store's changes, without noting where they were. */
class Revisions extends Changes {
  count = 0;

  override noteWritten(): void {
    this.count++;
  }

  override noteAdded(): void {
    this.count++;
  }

  override noteRemoved(): void {
    this.count++;
  }
}

interface Memo<Value> {
  readonly value: Value;
  readonly stores: readonly Store[];
  readonly revision: number;
}

/** Every term only rises, so the sum stays the same only while they all do. */
function revisionOf(stores: readonly Store[]): number {
  let sum = 0;
  for (let i = 0; i < stores.length; i++) {
    const store = stores[i]!;
    store.revisions ??= new Revisions(store.kind.layout, store.observers);
    sum += store.revisions.count + store.structure;
  }
  return sum;
}

/**
 * Declares a value that follows from the world, such as a flood fill or a total. It is worked out when asked for, and
 * again only once a component or resource that `compute` read may have changed. It is no part of the state, so it
 * can't go stale across a restore or a load. Callers share the value, and must not change it.
 */
export function derived<Reader extends object, Value>(
  compute: (world: Reader) => Value,
): (world: Reader) => Value {
  const memos = new WeakMap<Storage, Memo<Value>>();
  return (world) => {
    const storage = (world as object as World | undefined)?.storage;
    if (!storage) fail('world-expected', 'A derived value was given no world.', 'Pass a tick or a world.');
    const outer = storage.reads;
    let memo = memos.get(storage);
    if (!memo || memo.revision !== revisionOf(memo.stores)) {
      const reads = (storage.reads = new Set());
      try {
        const value = compute(world);
        const stores = [...reads];
        // A writing accessor that is still good could change a store with no further notice.
        const isSettled = stores.every((store) => store.lentIn !== storage.lease);
        memos.set(storage, (memo = { value, stores, revision: isSettled ? revisionOf(stores) : -1 }));
      } finally {
        storage.reads = outer;
        if (outer) for (const store of reads) outer.add(store);
      }
    } else if (outer) {
      for (const store of memo.stores) outer.add(store);
    }
    return memo.value;
  };
}
