import { includeInactive, Parent, without, type Holdable } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Instance, Owner, ownerOf, SpawnKey } from '../authority/index.ts';
import { Authored, Inner } from '../scene/index.ts';
import type { TickWorld } from '../simulation/index.ts';

const HOLDERS = /* @__PURE__ */ (() => [Owner, without(SpawnKey), includeInactive])();
const ATTACHED = /* @__PURE__ */ (() =>
  [Parent, without(Owner), without(SpawnKey), without(Inner), includeInactive] as const)();

/** Gives a `SpawnKey` to each owned entity that lacks one, but for a prefab's parts and what no client is told of. */
export function giveKeys(world: TickWorld): void {
  const unkeyed = world.all(HOLDERS);
  world.each(ATTACHED, (_, entity) => {
    if (ownerOf(world, entity) !== null && isSent(world, entity)) unkeyed.push(entity);
  });
  unkeyed.forEach((entity, i) => {
    world.add(entity, SpawnKey({ player: ownerOf(world, entity)!, tick: world.number, ordinal: -1 - i }));
  });
}

function isSent(world: TickWorld, entity: Entity): boolean {
  if (world.has(entity, Instance) || world.has(entity, Authored)) return true;
  for (const { kind } of world.rules.online!.state)
    if (kind.role !== 'resource' && world.has(entity, kind as Holdable)) return true;
  return false;
}
