// Nothing here brings Rapier's WebAssembly: an entry point hands that to `flatPhysics` or `solidPhysics`.
export { flatPhysics, solidPhysics } from './api.ts';
export type { QueryShape3 } from './api.ts';
export {
  Gravity3,
  Physics2,
  Physics3,
  RigidBody2,
  RigidBody3,
  RigidCharacter2,
  RigidCharacter3,
} from './bodies.ts';
export { Collider3 } from './collider.ts';
export type { Geometry3 } from './collider.ts';
export { fieldsOf } from './frames.ts';
export { Joint2, Joint3 } from './joints.ts';
export { eachMeeting } from './meetings.ts';
export { IN_PLACE, joinPlacings, posed, stretchOf, unturned } from './placing.ts';
export type { Placing } from './placing.ts';
export { getUp, goLimp, limbOf } from './ragdoll/actions.ts';
export { Limb, Ragdoll } from './ragdoll/components.ts';
export { ragdolls } from './ragdoll/system.ts';
export type { Shape as PieceShape } from './rapier/shapes.ts';
export { pieceOf3 } from './solid/pieces.ts';
