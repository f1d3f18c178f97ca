import { withoutGone, type Entity } from '../schema/index.ts';
import type { Store } from './store.ts';

/** Takes the entities that have gone out of a store's `cleared` fields. */
export function clearReferences(store: Store, isAlive: (entity: Entity) => boolean): void {
  if (store.count === 0) return;
  const slots = store.slots();
  for (const place of store.kind.layout.cleared) {
    const handles = place.sort === 'scalar' ? store.columns[place.index]!.data : undefined;
    slots.forEachSlot((slot) => {
      const row = store.rowOf(slot);
      if (handles && (handles[row] === 0 || isAlive(handles[row] as Entity))) return;
      const before = store.peek(row, place);
      const after = withoutGone(place.schema, before, isAlive);
      if (after === before) return;
      store.markWritten(slot);
      store.assign(place, row, after);
    });
  }
}
