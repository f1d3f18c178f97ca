// `tickwright/physics3`: rigid bodies in 3D. Only a game that imports it ships Rapier.
import binary from './rapier3.binary';
import { solidPhysics } from './sim/physics/index.ts';

export { Collider3, Gravity3, Joint3, Physics3, RigidBody3, RigidCharacter3 } from './sim/physics/index.ts';
export { getUp, goLimp, Limb, limbOf, Ragdoll, ragdolls } from './sim/physics/index.ts';
export type { Geometry3, QueryShape3 } from './sim/physics/index.ts';

export const {
  system: physics3,
  castRay: castRay3,
  castRayAll: castRayAll3,
  castShape: castShape3,
  overlapShape: overlapShape3,
  overlapPoint: overlapPoint3,
  touching: touching3,
  applyForce: applyForce3,
  applyImpulse: applyImpulse3,
  applyTorque: applyTorque3,
  applyAngularImpulse: applyAngularImpulse3,
  jointPosition: jointPosition3,
} = solidPhysics(binary);
