import type { Kind, World } from '../../core/ecs/index.ts';
import { system, type System } from '../schedule/index.ts';
import type { Timed } from './time-scale.ts';

interface Counted {
  readonly count: (world: Timed) => void;
}

/**
 * Advances all timers and tweens. It runs by itself at the end of each tick, before `animate`. List it among the
 * systems to run it earlier, or to put it in a group that pauses.
 */
export const runTimers: System = /* @__PURE__ */ system(
  'runTimers',
  (tick: Timed & { readonly number?: number }) => {
    if (tick.number === 0) return;
    // Stores are in the order of their names. Advancing one may add another, so they are listed first.
    const due = (tick as Timed & World).storage.stores.filter(
      ({ kind, count }) => count > 0 && 'timing' in kind,
    );
    for (const { kind } of due) (kind as Kind & Counted).count(tick);
  },
);

/** Has `runTimers` advance a component. The component brings the code, so a game ships only what it uses. */
export function counted<K extends Kind>(kind: K, count: Counted['count']): K {
  return Object.assign(kind, { timing: runTimers, count });
}
