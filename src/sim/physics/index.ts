// Declarations alone. Rapier is reached only through flat/ and solid/, which the two entry points import.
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
export { Joint2, Joint3 } from './joints.ts';
