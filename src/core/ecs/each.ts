import { DEVELOPMENT, USES_COLLISION } from '#mode';
import type { Entity } from '../schema/index.ts';
import { accessorsOf, lend } from './accessor.ts';
import { bindLoop, type CompiledCallback, type Walk } from './field-loop.ts';
import type { Argument, Query } from './query.ts';
import type { Storage } from './storage.ts';

export type Callback = ((...args: unknown[]) => unknown) & CompiledCallback;

const culprits = /* @__PURE__ */ new WeakMap<object, Entity>();

/** The entity that the innermost query was visiting when `thrown` was thrown. */
export function culpritOf(thrown: unknown): Entity | undefined {
  return culprits.get(thrown as object);
}

/** Names the entity for `culpritOf`, unless an inner loop has. */
export function blame(thrown: unknown, entity: Entity): void {
  if (thrown instanceof Object && !culprits.has(thrown)) culprits.set(thrown, entity);
}

/**
 * Calls back for each entity that matches now and still does when its turn comes, in slot order.
 * `context`, unless undefined, goes before the other arguments.
 */
export function each(query: Query, callback: Callback, context: unknown): void {
  if (query.runs().length === 0) return;
  const binding = callback.plan && bindLoop(query, callback.plan);
  const { bounds, length, list } = query.begin('noteLent', binding?.written).asSteps();
  // Both ways of looping take a slot for a row where they can, so those stores must stay direct.
  const terms = query.arguments;
  const held = terms.filter(({ store }) => store.rowBySlot === null);
  const isDirect = held.length === terms.length;
  const isUnwatched = isDirect && !(USES_COLLISION && held.some(({ store }) => store.setRows));
  const walk: Walk = { bounds, length, list, query, terms, binding, isDirect, isUnwatched, failedAt: -1 };
  for (let i = 0; i < held.length; i++) held[i]!.store.held++;
  try {
    if (binding) callback.loop!(walk, binding.columns, context);
    else visitAll(walk, callback, context);
  } catch (thrown) {
    if (walk.failedAt >= 0) blame(thrown, query.storage.entityAt(walk.failedAt));
    throw thrown;
  } finally {
    for (let i = 0; i < held.length; i++) held[i]!.store.held--;
    query.end();
  }
}

/** Gives one argument of the callback for each slot. */
class Lender {
  readonly #storage: Storage;
  readonly #argument: Argument;
  /** Accessors by slot, where handing one out again needs no check. */
  readonly #ready: readonly unknown[] | null;

  constructor(storage: Storage, argument: Argument) {
    const { store, writable, optional } = argument;
    const direct = !DEVELOPMENT && !optional && store.rowBySlot === null;
    this.#storage = storage;
    this.#argument = argument;
    this.#ready = direct ? accessorsOf(store, store.kind.layout.root, writable) : null;
  }

  at(slot: number): unknown {
    return this.#ready?.[slot] ?? this.#lend(slot);
  }

  #lend(slot: number): unknown {
    const { store, writable, optional } = this.#argument;
    if (optional && !store.has(slot)) return undefined;
    if (optional && writable) store.markWritten(slot);
    return lend(this.#storage, store, slot, writable);
  }
}

function visitAll(walk: Walk, callback: Callback, context: unknown): void {
  const { query, bounds, length, list } = walk;
  const { storage } = query;
  const { structure } = storage;
  const lenders = query.arguments.map((argument) => new Lender(storage, argument));
  const { 0: a, 1: b, 2: c, 3: d } = lenders as [Lender, Lender, Lender, Lender];
  const visit = context === undefined ? callback : callback.bind(undefined, context);
  const count = lenders.length;
  for (let run = 0; run < length; run += 2) {
    for (let step = bounds[run]!, end = bounds[run + 1]!; step < end; step++) {
      const slot = list === null ? step : list[step]!;
      if (storage.structure !== structure && !query.matches(slot)) continue;
      walk.failedAt = slot;
      const entity = storage.entityAt(slot);
      // Spelling out the usual counts is several times quicker than spreading.
      if (count === 1) visit(a.at(slot), entity);
      else if (count === 2) visit(a.at(slot), b.at(slot), entity);
      else if (count === 3) visit(a.at(slot), b.at(slot), c.at(slot), entity);
      else if (count === 4) visit(a.at(slot), b.at(slot), c.at(slot), d.at(slot), entity);
      else visit(...argumentsAt(lenders, slot), entity);
    }
  }
}

function argumentsAt(lenders: readonly Lender[], slot: number): unknown[] {
  return lenders.map((lender) => lender.at(slot));
}
