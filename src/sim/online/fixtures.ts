import { without, type Component, type World } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Fixture, Owner } from '../authority/index.ts';
import { Body2, Character2, Collider2 } from '../collision/index.ts';
import { Collider3, RigidBody2, RigidBody3, RigidCharacter2, RigidCharacter3 } from '../physics/index.ts';
import { Authored, Inner } from '../scene/index.ts';

const BODIES = [Body2, RigidBody2, RigidBody3] as Component[];
const CHARACTERS = [Character2, RigidCharacter2, RigidCharacter3];

/** Keeps `Fixture` on the static, solid colliders that code has placed. Clients have the others' poses from their content. */
export function markFixtures(world: World): void {
  for (const entity of world.all([Fixture])) if (!isStatic(world, entity)) world.remove(entity, Fixture);
  for (const kind of [Collider2, Collider3] as Component[]) {
    for (const entity of world.all([kind, ...[Fixture, Authored, Inner, Owner].map(without)]))
      if (isStatic(world, entity) && !world.get(entity, kind).trigger) world.add(entity, Fixture);
  }
}

function isStatic(world: World, entity: Entity): boolean {
  for (let holder: Entity | null = entity; holder !== null; holder = world.parentOf(holder)) {
    for (const kind of CHARACTERS) if (world.has(holder, kind)) return false;
    for (const kind of BODIES) if (world.has(holder, kind)) return world.get(holder, kind).type === 'static';
  }
  return true;
}
