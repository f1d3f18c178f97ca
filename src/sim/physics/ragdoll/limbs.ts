// A ragdoll's bodies are entities with no parent, so that its root can move without moving them.

import { copy } from '../../../core/ecs/index.ts';
import { Quat, Vec3 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import type { Tick } from '../../schedule/index.ts';
import { Transform3 } from '../../transform/index.ts';
import { RigidBody3 } from '../bodies.ts';
import { Collider3 } from '../collider.ts';
import { Joint3 } from '../joints.ts';
import { unturned, type Pose } from '../placing.ts';
import { Bent, Limb, Ragdoll } from './components.ts';
import type { Figure } from './figure.ts';

/** Stands for the air and the flesh that still a real limb. Without it a capsule rolls for ever. */
const ANGULAR_DAMPING = 1.5;

/** Its bodies. If any is missing, all are made where the bones are shown, as kinematic ones. */
export function limbsOf(figure: Figure): readonly Entity[] {
  const { tick, root, skeleton } = figure;
  const { limbs } = tick.get(root, Ragdoll);
  const isWhole = limbs.every((limb) => tick.find(limb, Limb)?.ragdoll === root);
  if (isWhole && limbs.length === skeleton.limbs.length) return limbs as readonly Entity[];
  removeLimbs(tick, root);
  return (tick.write(root, Ragdoll).limbs = makeLimbs(figure));
}

/** Its bones start back to the clips. */
export function removeLimbs(tick: Tick, root: Entity): void {
  for (const limb of tick.get(root, Ragdoll).limbs)
    if (tick.find(limb, Limb)?.ragdoll === root) tick.despawn(limb!);
  Object.assign(tick.write(root, Ragdoll), { limbs: [], speed: 0 });
  const below = [root];
  for (const node of below) {
    if (tick.find(node, Bent)?.ragdoll === root) tick.write(node, Bent).held = false;
    below.push(...tick.childrenOf(node));
  }
}

export function poseOf(tick: Tick, limb: Entity): Pose {
  const at = tick.get(limb, Transform3);
  return { position: Vec3.copy(at), rotation: Quat.copy(at.rotation) };
}

function makeLimbs(figure: Figure): Entity[] {
  const { tick, root, skeleton, scale } = figure;
  const { mass, layer, mask, tags, trigger, quiet, friction, bounce } = copy(tick.get(root, Ragdoll));
  const shown = figure.limbsAt(figure.shown);
  const played = figure.limbsAt(figure.played);
  // Any of these may be the body that the model walks by, now or later.
  const owners = [root];
  for (const owner of owners) if (tick.parentOf(owner) !== null) owners.push(tick.parentOf(owner)!);

  const made: Entity[] = [];
  skeleton.limbs.forEach(({ parent, share, capsule, joint, overlaps }, nth) => {
    const { position, rotation } = shown[nth]!;
    const ignore = [...owners, ...overlaps.map((other) => made[other]!)];
    const limb = tick.spawn(
      Limb({ ragdoll: root, bone: skeleton.bones[skeleton.places[nth]!]!.name }),
      Transform3({ ...position, rotation, scale: Vec3.create(scale, scale, scale) }),
      RigidBody3({ type: 'kinematic', mass: mass * share, angularDamping: ANGULAR_DAMPING }),
      Collider3({
        shape: 'capsule',
        ...capsule,
        ignore,
        layer,
        mask,
        tags,
        trigger,
        quiet,
        friction,
        bounce,
      }),
    );
    made.push(limb);
    if (!joint) return;
    // By the clips, since a pose that is still fading out may have stretched the joint.
    const reach = unturned(
      Vec3.subtract(played[nth]!.position, played[parent]!.position),
      played[parent]!.rotation,
    );
    tick.add(limb, Joint3({ ...joint, other: made[parent]!, otherAnchor: Vec3.scale(reach, 1 / scale) }));
  });
  return made;
}
