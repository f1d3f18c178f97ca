import { component, resource, type Reading } from '../../core/ecs/index.ts';
import { boolean, entity, integer, list, number, oneOf, string, vec2 } from '../../core/schema/index.ts';
import { needsSystem } from '../schedule/index.ts';
import { DEFAULT_LAYER, names } from './layers.ts';

const COLLIDER_SHAPES = ['box', 'circle', 'capsule', 'polygon', 'chain'] as const;
export const BODY_TYPES = ['dynamic', 'kinematic', 'static'] as const;

/** What every collider has besides its shape, in 2D and in 3D. */
export function surfaceFields() {
  return {
    /** `default`, or one of `rules({ layers })`. */
    layer: string(DEFAULT_LAYER),
    /** The layers that it meets. `*` is all of them, and `!name` leaves one out. Both of a pair must agree. */
    mask: names('*'),
    /** Any names, for queries and contacts to tell it by. */
    tags: names(),
    /** It reports contacts, and blocks nothing. */
    trigger: boolean(),
    /** None of its contacts is reported, which saves their cost. */
    quiet: boolean(),
    /** A pair has the geometric mean of its two, so 0 on either is slippery. */
    friction: number(0.5, { min: 0 }),
    /** The share of its speed that a body comes back with. A pair has the greater of its two. */
    bounce: number(0, { min: 0 }),
  };
}

/**
 * A shape that collides, in the entity's own units. Alone it is static. Otherwise it is a part of the
 * nearest body or character, on its entity or above it.
 */
export const Collider2 = /* @__PURE__ */ (() =>
  component('Collider2', {
    shape: oneOf(COLLIDER_SHAPES),
    /** Of a box. */
    width: number(1, { min: 0 }),
    /** Of a box, or of an upright capsule from tip to tip. */
    height: number(1, { min: 0 }),
    /** Of a circle or a capsule. */
    radius: number(0.5, { min: 0 }),
    /** A convex polygon's corners in either direction, or what a chain runs through. */
    points: list(vec2()),
    /** Of a chain: its last point is joined to its first. It is still hollow. */
    closed: boolean(),
    offset: vec2(),
    /** About the offset. */
    rotation: number(0, { unit: 'rad' }),
    /** It blocks only what comes down on it, along the entity's own Y axis. */
    oneWay: boolean(),
    ...surfaceFields(),
  }))();

/** The fields of a `Collider2` that give its shape. A query takes any of them. */
export type Geometry2 = Pick<
  Reading<typeof Collider2>,
  'shape' | 'width' | 'height' | 'radius' | 'points' | 'closed' | 'offset' | 'rotation'
>;

/** The acceleration of bodies and characters, in units a second each second. */
export const Gravity2 = /* @__PURE__ */ (() => resource('Gravity2', { x: number(), y: number(-9.81) }))();

/** Has `collide` move the entity with its colliders and its children's. Contacts never make it turn. */
export const Body2 = /* @__PURE__ */ (() =>
  needsSystem(
    'collide',
    component('Body2', {
      /** A dynamic body falls, bounces and is pushed. A kinematic one keeps its velocity whatever it meets. */
      type: oneOf(BODY_TYPES),
      velocity: vec2({}, { unit: 'units/s' }),
      angularVelocity: number(0, { unit: 'rad/s' }),
      gravityScale: number(1),
      mass: number(1, { min: 0 }),
      /** Each tick divides the velocity by `1 + damping × dt`. */
      damping: number(0, { min: 0, unit: '1/s' }),
    }),
  ))();

/** Has `collide` walk the entity by its velocity: along walls and slopes, up steps, and with what it stands on. */
export const Character2 = /* @__PURE__ */ (() =>
  needsSystem(
    'collide',
    component('Character2', {
      /** Relative to the ground. What is blocked is taken out of it. */
      velocity: vec2({}, { unit: 'units/s' }),
      /** A `Platformer` has its own gravity, which this scales too, and a `TopDown` has none. */
      gravityScale: number(1),
      /** What it pushes dynamic bodies with. At 0 they are walls to it. */
      mass: number(1, { min: 0 }),
      /** Anything steeper is a wall. */
      maxSlope: number(0.8727, { min: 0, max: 1.5, unit: 'rad' }),
      stepHeight: number(0, { min: 0 }),
      /** It keeps to the ground down slopes and steps. */
      snap: boolean(true),
      /** How far it slips aside to pass a corner, as a share of its own size. */
      cornerCorrection: number(0.3, { min: 0, max: 1 }),
      /** While this is true, it falls through one-way colliders. */
      dropThrough: boolean(),

      // What the last step found.
      grounded: boolean(),
      ground: entity(),
      groundNormal: vec2({ y: 1 }),
      groundVelocity: vec2({}, { unit: 'units/s' }),
      /** The side on which a wall stopped it: −1 for left, 1 for right, or 0. */
      wall: integer(),
      ceiling: boolean(),
      /** Something has pushed into it, and it has nowhere to go. */
      crushed: boolean(),
      /** It is still on its way down through a one-way collider. */
      sinking: boolean(),
      /** Where it stands, in the ground's coordinates and in the world's, which shows how the ground has moved. */
      foothold: vec2(),
      footprint: vec2(),
    }),
  ))();

/** Makes a `Character2` run and jump. The rules set `move`, `jump` and `drop` on each tick. */
export const Platformer = /* @__PURE__ */ (() =>
  needsSystem(
    'collide',
    component('Platformer', {
      /** From −1 for left to 1 for right. */
      move: number(0, { min: -1, max: 1 }),
      /** Whether the button is held. Letting go cuts a jump short. */
      jump: boolean(),
      /** While this is true, it falls through one-way colliders. */
      drop: boolean(),

      speed: number(8, { min: 0, unit: 'units/s' }),
      /** From rest to full speed on the ground, and back, and either of them in the air. */
      startTime: number(0.1, { min: 0, unit: 's' }),
      stopTime: number(0.06, { min: 0, unit: 's' }),
      airTime: number(0.18, { min: 0, unit: 's' }),
      /** Of a full jump, which takes `riseTime` to its top. The two give its gravity. */
      jumpHeight: number(3, { min: 0 }),
      riseTime: number(0.36, { min: 0.01, unit: 's' }),
      /** How many times stronger gravity is on the way down, and on the way up after the button is let go. */
      fallGravity: number(1.5, { min: 0 }),
      releaseGravity: number(3.5, { min: 0 }),
      /** The fastest fall, as a multiple of the speed at take-off. */
      maxFall: number(1.3, { min: 0 }),
      /** How long after leaving the ground it can still jump. */
      coyoteTime: number(0.1, { min: 0, unit: 's' }),
      /** How long before landing a press still counts. */
      bufferTime: number(0.12, { min: 0, unit: 's' }),
      airJumps: integer(0, { min: 0 }),

      // Kept by `collide`.
      /** It is rising from a jump of its own. */
      jumping: boolean(),
      wasHeld: boolean(),
      coyoteLeft: number(0, { unit: 's' }),
      bufferLeft: number(0, { unit: 's' }),
      airJumpsLeft: integer(),
    }),
  ))();

/** Makes a `Character2` walk in any direction, with no gravity. The rules set `move` on each tick. */
export const TopDown = /* @__PURE__ */ (() =>
  needsSystem(
    'collide',
    component('TopDown', {
      /** One longer than 1 is shortened, so that a diagonal is no faster. */
      move: vec2(),
      speed: number(6, { min: 0, unit: 'units/s' }),
      /** The layers of the triggers that carry it while it is over them, such as rafts. */
      rides: names(),
      /** From rest to full speed, and back. */
      startTime: number(0.08, { min: 0, unit: 's' }),
      stopTime: number(0.06, { min: 0, unit: 's' }),
    }),
  ))();
