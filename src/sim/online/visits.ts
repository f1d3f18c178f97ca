import type { CompiledCallback, Walk } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';

type Visitor = ((...args: never) => void) & CompiledCallback;

/** Where a running query has got to. */
export interface Cursor {
  entity: Entity | null;
}

/** A query's callback that also moves a cursor. Its compiled loop stays one. */
export function withCursor(visit: Visitor, cursor: Cursor): Visitor {
  const call = visit as (...args: unknown[]) => void;
  const following = (...args: unknown[]): void => {
    cursor.entity = args[args.length - 1] as Entity;
    call(...args);
  };
  const { plan, loop } = visit;
  if (!loop) return following;
  const compiled: CompiledCallback = {
    plan,
    loop: (walk, columns, context) =>
      loop(Object.assign(walk, { query: watched(walk, cursor) }), columns, context),
  };
  return Object.assign(following, compiled);
}

/**
 * A compiled loop that calls anything asks whether a slot still matches once the structure has changed. This stand-in's
 * is NaN, so it always asks. A loop that calls nothing can't draw, spawn or emit, and runs as it does offline.
 */
function watched({ query }: Walk, cursor: Cursor): Walk['query'] {
  const { storage } = query;
  const { structure, handles } = storage;
  const matches = (slot: number): boolean => {
    cursor.entity = storage.entityAt(slot);
    return storage.structure === structure || query.matches(slot);
  };
  return { storage: { structure: NaN, handles }, matches } as object as Walk['query'];
}
