import type { Term } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { GameWorld } from '../../sim/schedule/index.ts';

const WRITERS = new Set(['spawn', 'despawn', 'add', 'remove', 'write', 'emit', 'take', 'restore']);

/** The simulated world, refusing whatever could change it. Types alone can't rule out a `write()` term. */
export function readOnly(world: GameWorld): GameWorld {
  return new Proxy(world, {
    get(target, name: keyof GameWorld) {
      const member: unknown = target[name];
      if (typeof member !== 'function') return member;
      return (...args: unknown[]): unknown => {
        const terms =
          (name === 'each' || name === 'columns') && Array.isArray(args[0]) ? (args[0] as Term[]) : [];
        if (
          WRITERS.has(name) ||
          terms.some((term) => term && 'access' in term && term.access.endsWith('write'))
        ) {
          fail(
            'view-write-refused',
            `The view tried to change the simulated world with ${name}().`,
            'Send a command, or change how it looks with frame.override().',
          );
        }
        return member.apply(target, args);
      };
    },
  });
}
