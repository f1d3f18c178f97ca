import type { World } from '../../core/ecs/index.ts';
import type { System } from '../schedule/index.ts';

/** Timers come first, since what they start is to be shown in the same tick. */
const ROLES = ['timing', 'driver'] as const;

type Driven = { readonly [Role in (typeof ROLES)[number]]?: System };

/**
 * Visits `runTimers` and `animate`, each while the world holds something for it to advance. They are reached through
 * components, and not imported, so that a game ships neither unless it uses it.
 */
export function eachDriver(world: World, visit: (driver: System) => void): void {
  for (const role of ROLES) {
    const store = world.storage.stores.find(({ kind, count }) => count > 0 && (kind as Driven)[role]);
    if (store) visit((store.kind as Driven)[role]!);
  }
}
