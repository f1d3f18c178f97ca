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
  readonly checks: readonly (readonly [subject: unknown, isUnchanged: () => boolean])[];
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
    let memo = memos.get(storage);
    if (!memo || !isFresh(memo)) memos.set(storage, (memo = remember(storage, () => compute(world))));
    if (storage.reads) passOn(memo, storage);
    return memo.value;
  };
}

function isFresh({ stores, revision, checks }: Memo<unknown>): boolean {
  for (let i = 0; i < checks.length; i++) if (!checks[i]![1]()) return false;
  return revision === revisionOf(stores);
}

function remember<Value>(storage: Storage, compute: () => Value): Memo<Value> {
  const outer = { reads: storage.reads, checks: storage.checks };
  const own = { reads: new Set<Store>(), checks: new Map<unknown, () => boolean>() };
  Object.assign(storage, own);
  try {
    const value = compute();
    const stores = [...own.reads];
    // A writing accessor that is still good could change a store with no further notice.
    const isSettled = stores.every((store) => store.lentIn !== storage.lease);
    return { value, stores, checks: [...own.checks], revision: isSettled ? revisionOf(stores) : -1 };
  } finally {
    Object.assign(storage, outer);
  }
}

/** A derived value that uses another depends on all that the other read. */
function passOn({ stores, checks }: Memo<unknown>, outer: Storage): void {
  for (const store of stores) outer.reads!.add(store);
  for (const [subject, check] of checks) outer.checks!.set(subject, check);
}
