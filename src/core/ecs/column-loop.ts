import { fail } from '../errors/index.ts';
import type { Bag } from '../schema/index.ts';
import type { Callback } from './each.ts';
import type { StructPlace } from './layout.ts';
import type { Query } from './query.ts';
import type { Store } from './store.ts';

interface Arrays {
  readonly arrays: Bag;
  /** Replaced together with every other column of its store. */
  readonly witness: unknown;
}

const handedOut = /* @__PURE__ */ new WeakMap<Store, Arrays>();

/** The store's scalar fields as arrays indexed by slot, good until it next gains an entity. */
export function arraysOf(store: Store): Bag {
  store.pin();
  return rowArraysOf(store);
}

/** The same by row, which leaves a rare component packed. */
export function rowArraysOf(store: Store): Bag {
  const witness = store.columns[0]?.data;
  let known = handedOut.get(store);
  if (!known || known.witness !== witness) {
    handedOut.set(store, (known = { arrays: gather(store, store.kind.layout.root), witness }));
  }
  return known.arrays;
}

function gather(store: Store, { fields }: StructPlace): Bag {
  const arrays: Bag = {};
  for (const [name, place] of fields) {
    if (place.sort === 'scalar') arrays[name] = store.columns[place.index]!.data;
    else if (place.sort === 'struct') arrays[name] = gather(store, place);
  }
  return arrays;
}

/** Calls back once for each range of matching slots. */
export function eachRange(query: Query, callback: Callback): void {
  const { storage, arguments: terms } = query;
  if (terms.some((term) => term.optional)) {
    fail(
      'query-invalid',
      "A column loop can't take maybe().",
      'Use two loops, one with the component and one without().',
    );
  }
  const args: unknown[] = terms.map(({ store }) => arraysOf(store));
  const runs = query.begin('noteWritten');
  const { bounds, length } = runs;
  // The project loader's twin of a plain loop takes a list of slots, which is quicker than many short ranges.
  const twin = callback.loop as Callback | undefined;
  const steps = twin?.length === args.length + 2 && runs.asSteps();
  const { structure } = storage;
  for (const { store } of terms) store.borrowed++;
  try {
    if (steps && steps.list) return void call(twin!, args, steps.list, steps.bounds[1]!);
    for (let run = 0; run < length; run += 2) {
      const last = bounds[run + 1]!;
      for (let start = bounds[run]!, end = last; start < last; start = end + 1) {
        // After a structural change, a range is cut wherever an entity no longer matches.
        if (storage.structure !== structure) for (end = start; end < last && query.matches(end);) end++;
        if (end > start) call(callback, args, start, end);
      }
    }
  } finally {
    for (const { store } of terms) store.borrowed--;
    query.end();
  }
}

function call(callback: Callback, args: unknown[], start: number | Int32Array, end: number): unknown {
  if (args.length === 1) return callback(args[0], start, end);
  if (args.length === 2) return callback(args[0], args[1], start, end);
  if (args.length === 3) return callback(args[0], args[1], args[2], start, end);
  return callback(...args, start, end);
}
