import type { WorldWriter } from '../../../core/ecs/index.ts';
import { Vec2 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { Transform2 } from '../../transform/index.ts';
import type { Hit } from '../filter.ts';
import { Mover, type Blow } from '../motion/mover.ts';
import { Overlaps } from '../motion/overlaps.ts';
import { spaceOf } from '../space/space.ts';
import { checkVector } from './selection.ts';

// Scratch, good within one call.
const mover = /* @__PURE__ */ new Mover();
const overlaps = /* @__PURE__ */ new Overlaps();

/** Moves an entity's colliders at once by `delta`, in the world's axes, along whatever is in the way. Gives what it met. */
export function moveAndSlide2(world: WorldWriter, entity: Entity, delta: Readonly<Vec2>): Hit[] {
  const hits: Hit[] = [];
  begin(world, entity, delta).slide(delta.x, delta.y, (blow) => hits.push(hitOf(blow)));
  mover.finish();
  return hits;
}

/** As `moveAndSlide2`, but it stops at the first thing that it meets. */
export function moveAndStop2(world: WorldWriter, entity: Entity, delta: Readonly<Vec2>): Hit | undefined {
  const hit = begin(world, entity, delta).advance(delta.x, delta.y) ? hitOf(mover.blow) : undefined;
  mover.finish();
  return hit;
}

function begin(world: WorldWriter, entity: Entity, delta: Readonly<Vec2>): Mover {
  checkVector('movement', delta);
  // It fails for an entity that has gone, or that has no place.
  world.get(entity, Transform2);
  overlaps.resolve(mover.begin(spaceOf(world), entity, undefined, true), () => false);
  return mover;
}

function hitOf({ piece: { part }, x, y, distance }: Blow): Hit {
  return { entity: part.entity, body: part.body, point: Vec2.copy(mover.touch), normal: { x, y }, distance };
}
