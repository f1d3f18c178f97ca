import { copy, type Component, type Kind, type Resource } from '../../core/ecs/index.ts';
import type { Bag, Entity } from '../../core/schema/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import { ownerOf } from '../../sim/authority/index.ts';
import { play, type Run } from './run.ts';

export interface HashedRun extends Run {
  /** Of the start, and after each tick. */
  readonly hashes: readonly string[];
}

/**
 * Whether each tick writes a resource, or players' components of a kind, afresh, so that a wrong value can't last. The
 * run is played again, with the first values that they had put back before every tick.
 */
export function isScratch(project: Project, { origin, inputs, hashes }: HashedRun, kind: Kind): boolean {
  const firstValues = new Map<Entity | null, Bag>();
  let isSame = kind.role !== 'tag';
  const fault = play(project, origin, (simulation) => {
    const { world, tick } = simulation;
    isSame &&= simulation.hash() === hashes[tick];
    if (!isSame) return undefined;
    const holders =
      kind.role === 'resource'
        ? [null]
        : world.all([kind as Component]).filter((one) => ownerOf(world, one) !== null);
    world.transact(() => {
      for (const holder of holders) {
        const values =
          holder === null ? world.write(kind as Resource) : world.write(holder, kind as Component);
        if (firstValues.has(holder)) Object.assign(values, firstValues.get(holder));
        else firstValues.set(holder, copy(values));
      }
    });
    return inputs[tick];
  });
  return isSame && !fault;
}
