import type { Entity } from '../schema/index.ts';
import { lend } from './accessor.ts';
import { bindLoop, type CompiledCallback, type Walk } from './field-loop.ts';
import type { Argument, Query } from './query.ts';
import type { Storage } from './storage.ts';

export type Callback = ((...args: unknown[]) => unknown) & CompiledCallback;

const culprits = /* @__PURE__ */ new WeakMap<object, Entity>();

/** The entity that the innermost query was visiting when `thrown` was thrown. */
export function culpritOf(thrown: unknown): Entity | undefined {
  return culprits.get(thrown as object);
}

/**
 * Calls back for each entity that matches now and still does when its turn comes, in slot order.
 * `context`, unless undefined, goes before the other arguments.
 */
export function each(query: Query, callback: Callback, context: unknown): void {
  const walk: Walk = { runs: query.begin(), query, failedAt: -1 };
  const columns = callback.plan && bindLoop(query, callback.plan);
  if (columns) for (const { store } of query.arguments) store.held++;
  try {
    if (columns) callback.loop!(walk, columns, context);
    else visitAll(walk, callback, context);
  } catch (thrown) {
    if (thrown instanceof Object && walk.failedAt >= 0 && !culprits.has(thrown)) {
      culprits.set(thrown, query.storage.entityAt(walk.failedAt));
    }
    throw thrown;
  } finally {
    if (columns) for (const { store } of query.arguments) store.held--;
    query.end();
  }
}

function visitAll(walk: Walk, callback: Callback, context: unknown): void {
  const { query, runs } = walk;
  const { storage, arguments: terms } = query;
  const { structure } = storage;
  const lead = context === undefined ? 0 : 1;
  const args: unknown[] = [context, context, context];
  args.length = lead + terms.length + 1;
  for (let run = 0; run < runs.length; run += 2) {
    for (let slot = runs.bounds[run]!, end = runs.bounds[run + 1]!; slot < end; slot++) {
      if (storage.structure !== structure && !query.matches(slot)) continue;
      walk.failedAt = slot;
      for (let i = 0; i < terms.length; i++) args[lead + i] = argumentAt(storage, terms[i]!, slot);
      call(callback, args, lead + terms.length, storage.entityAt(slot));
    }
  }
}

function argumentAt(storage: Storage, { store, writable, optional }: Argument, slot: number): unknown {
  if (optional) {
    if (!store.has(slot)) return undefined;
    if (writable) store.markWritten(slot);
  }
  return lend(storage, store, slot, writable);
}

/** Spelling out the usual counts is several times quicker than spreading. */
function call(callback: Callback, args: unknown[], count: number, entity: Entity): unknown {
  switch (count) {
    case 1:
      return callback(args[0], entity);
    case 2:
      return callback(args[0], args[1], entity);
    case 3:
      return callback(args[0], args[1], args[2], entity);
    case 4:
      return callback(args[0], args[1], args[2], args[3], entity);
    case 5:
      return callback(args[0], args[1], args[2], args[3], args[4], entity);
    default:
      args[count] = entity;
      return callback(...args);
  }
}
