import type { World } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { Prediction } from '../../sim/online/index.ts';

/** One touch can wake a whole pile. Past this many, bodies stay obstacles, which bounds what a replay costs. */
const MOST_HELD_BODIES = 32;

/** The bodies of nobody's that the client predicts, because what it owns has touched them, or has touched one that did. */
export class HeldBodies {
  /** The last tick on which each was so connected. */
  readonly touchedAt: Map<Entity, number> = new Map();

  /** Takes in a tick's touches. It returns whether any body is new. */
  note(tick: number, touches: Prediction['touches']): boolean {
    const { touchedAt } = this;
    const { size } = touchedAt;
    for (const [by, body] of touches) {
      // A body passes on its own time, or two that lie together would hold each other for ever.
      const at = (by === null ? undefined : touchedAt.get(by)) ?? tick;
      const known = touchedAt.get(body);
      if (known === undefined ? touchedAt.size < MOST_HELD_BODIES : known < at) touchedAt.set(body, at);
    }
    return touchedAt.size > size;
  }

  /** Lets go of those that were last touched before a tick, or have gone. It returns whether there were any. */
  release(world: World, before: number): boolean {
    const { touchedAt } = this;
    const { size } = touchedAt;
    for (const [body, at] of touchedAt) if (at < before || !world.isAlive(body)) touchedAt.delete(body);
    return touchedAt.size < size;
  }
}
