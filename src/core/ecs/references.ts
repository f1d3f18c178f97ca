import { withoutGone, type Entity } from '../schema/index.ts';
import type { Store } from './store.ts';

/** Takes the entities that have gone out of a store's `cleared` fields. */
export function clearReferences(store: Store, isAlive: (entity: Entity) => boolean): void {
  if (store.count === 0) return;
  store.slots().forEachSlot((slot) => {
    const row = store.rowOf(slot);
    for (const place of store.kind.layout.cleared) {
      const before = store.peek(row, place);
      const after = withoutGone(place.schema, before, isAlive);
      if (after === before) continue;
      store.markWritten(slot);
      store.assign(place, row, after);
    }
  });
}
