// `tickwright/physics2`: rigid bodies in 2D. Only a game that imports it ships Rapier.
import binary from './rapier2.binary';
import { flatPhysics } from './sim/physics/index.ts';

export { Joint2, Physics2, RigidBody2, RigidCharacter2 } from './sim/physics/index.ts';

export const {
  system: physics2,
  castRay: castRay2,
  castRayAll: castRayAll2,
  castShape: castShape2,
  overlapShape: overlapShape2,
  overlapPoint: overlapPoint2,
  touching: touching2,
  applyForce: applyForce2,
  applyImpulse: applyImpulse2,
  applyTorque: applyTorque2,
  applyAngularImpulse: applyAngularImpulse2,
  jointPosition: jointPosition2,
} = flatPhysics(binary);
