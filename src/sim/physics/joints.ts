import { component } from '../../core/ecs/index.ts';
import {
  boolean,
  entity,
  number,
  oneOf,
  optional,
  quat,
  struct,
  vec2,
  vec3,
} from '../../core/schema/index.ts';
import { needsSystem } from '../schedule/index.ts';

const jointFields = () => ({
  /** Null is the joint's own entity. */
  body: entity(),
  /** Null is the world. While either has gone or is inactive, the joint does nothing. */
  other: entity(),
  /** Of a hinge's angle, a ball's twist or a slider's travel, from where it rests. */
  min: number(-Infinity),
  max: number(Infinity),
  /** The longest that a rope gets, or a spring at rest. */
  length: number(1, { min: 0 }),
  /** Of a spring. */
  stiffness: number(100, { min: 0, unit: 'N/m' }),
  damping: number(1, { min: 0, unit: 'N·s/m' }),
  /** Whether the two bodies collide with each other. */
  collide: boolean(),
});

const motorFields = () => ({
  /** It keeps up `speed`, or pulls towards `target` as a spring. */
  mode: oneOf(['off', 'speed', 'target']),
  speed: number(),
  target: number(),
  /** Of the pull. Both are for each unit of mass, so the same values suit any body. */
  stiffness: number(400, { min: 0, unit: '1/s²' }),
  damping: number(40, { min: 0, unit: '1/s' }),
  /** A force for a slider, and otherwise a torque. */
  maxForce: number(Infinity, { min: 0 }),
});

/** Joins a body to another, or to the world. A body with several has each on an entity of its own. */
export const Joint2 = /* @__PURE__ */ (() =>
  needsSystem(
    'physics2',
    component('Joint2', {
      type: oneOf(['fixed', 'hinge', 'slider', 'rope', 'spring']),
      ...jointFields(),
      /** In the body's own coordinates. */
      anchor: vec2(),
      /** In the other's. The first step fills in null: with where `anchor` is, or for a rope or spring with its origin. */
      otherAnchor: optional(vec2()),
      /** Along which a slider goes, in the body's own coordinates. */
      axis: vec2({ x: 1 }),
      /** The body's rotation relative to the other's when the joint's angle is 0. The first step fills in null. */
      rest: optional(number(0, { unit: 'rad' })),
      motor: struct(motorFields()),
    }),
  ))();

/** Joins a body to another, or to the world. A body with several has each on an entity of its own. */
export const Joint3 = /* @__PURE__ */ (() =>
  needsSystem(
    'physics3',
    component('Joint3', {
      type: oneOf(['fixed', 'hinge', 'slider', 'rope', 'spring', 'ball']),
      ...jointFields(),
      /** In the body's own coordinates. */
      anchor: vec3(),
      /** In the other's. The first step fills in null: with where `anchor` is, or for a rope or spring with its origin. */
      otherAnchor: optional(vec3()),
      /** About which a hinge turns or a ball twists, or along which a slider goes, in the body's own coordinates. */
      axis: vec3({ y: 1 }),
      /** The body's rotation relative to the other's when the joint's angles are 0. The first step fills in null. */
      rest: optional(quat()),
      /** How far a ball's axis may lean from where it rests, each way. */
      swing: number(Infinity, { min: 0, unit: 'rad' }),
      motor: struct({
        ...motorFields(),
        /** A ball's target: a turn away from rest, in the body's own coordinates. */
        rotation: quat(),
      }),
    }),
  ))();
