import type { Kind, World } from '../../core/ecs/index.ts';
import type { System } from '../schedule/index.ts';

/**
 * The `animate` system, while the world holds something for it to advance. It is reached through a component, and
 * not imported, so that a game with no animation ships none.
 */
export function driverOf(world: World): System | undefined {
  for (const { kind, count } of world.storage.stores) {
    const { driver } = kind as Kind & { readonly driver?: System };
    if (driver && count > 0) return driver;
  }
  return undefined;
}
