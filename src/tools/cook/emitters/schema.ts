import { asset } from '../../../core/assets/index.ts';
import {
  boolean,
  color,
  integer,
  list,
  number,
  oneOf,
  optional,
  struct,
  union,
  vec3,
  type NumberOptions,
  type Schema,
} from '../../../core/schema/index.ts';
import { BLEND_MODES } from '../../../sim/appearance/index.ts';
import { ShorthandSchema } from '../scenes/shorthand.ts';

/** Of one layer, alive at once. */
export const MOST_PER_LAYER = 250_000;
const MOST_LAYERS = 16;
const MOST_KEYS = 16;
/** Keeps every product in the shader within 32 bits. */
const LARGE = 1e6;
const LONGEST = 600;

const SIGNED = { min: -LARGE, max: LARGE };
const LENGTH = { min: 0, max: LARGE };

function seconds(about: string, initial = 0) {
  return number(initial, { min: 0, max: LONGEST, unit: 's', about });
}

function between<S extends Schema>(each: S, about: string) {
  return new ShorthandSchema({ min: each, max: each }, ['min', 'max'], about);
}

function range(initial: number, options: NumberOptions, about: string) {
  return between(number(initial, options), about);
}

function overLife<S extends Schema>(value: S, about: string) {
  const at = optional(number(0, { min: 0, max: 1 }));
  const key = new ShorthandSchema({ at, value }, ['value'], 'Keys with no "at" are spaced evenly.');
  return list(key, [], { maxLength: MOST_KEYS, about });
}

const ROUND = {
  radius: number(1, LENGTH),
  inner: number(0, { ...LENGTH, about: 'The radius of its hollow.' }),
};

const PLACED = {
  at: vec3({}, { ...SIGNED, about: 'From the emitter, as it was when the particle was born.' }),
  fixed: boolean(false, { about: "Its place and size are in the world's own coordinates." }),
};

const TURBULENCE = struct({
  strength: number(1, { ...LENGTH, about: 'A typical acceleration.' }),
  size: number(1, { min: 0.001, max: LARGE, about: 'The width of its larger eddies.' }),
  pace: number(0.3, { min: 0, max: 100, about: 'How often its pattern changes in a second.' }),
});

const ATTRACTOR = struct({
  ...PLACED,
  strength: number(0, { ...SIGNED, about: 'An acceleration toward it. Below 0 it repels.' }),
  swirl: number(0, { ...SIGNED, about: 'An acceleration round its axis, anticlockwise.' }),
  axis: optional(vec3({ y: 1 }, { ...SIGNED, about: 'Null is Y in 3D, and Z in 2D.' })),
  range: number(0, { ...LENGTH, about: 'Both fade to nothing at this distance. 0 is no limit.' }),
});

const COLLIDER = struct({
  shape: union({
    plane: { normal: vec3({ y: 1 }, SIGNED) },
    sphere: { radius: number(1, LENGTH) },
    box: { size: vec3({ x: 1, y: 1, z: 1 }, LENGTH) },
  }),
  ...PLACED,
  bounce: number(0.4, { min: 0, max: 1, about: 'The share of its speed into it that a particle keeps.' }),
  friction: number(0.3, {
    min: 0,
    max: 100,
    about: 'Speed along it that is lost, for each unit of the impact.',
  }),
  kills: boolean(false, { about: 'A particle that touches it ends there.' }),
});

const TRAIL = struct({
  seconds: number(0.25, { min: 0.001, max: LONGEST, unit: 's', about: 'How far back it reaches.' }),
  segments: integer(8, { min: 1, max: 32 }),
  width: number(1, { min: 0, max: 1000, about: "Multiplies the particle's size." }),
});

const LAYER = struct({
  bursts: list(
    struct({
      count: integer(1, { min: 1, max: MOST_PER_LAYER }),
      at: seconds("From the layer's start."),
      every: seconds('The time between repeats, or 0 for none.'),
    }),
    [],
    { maxLength: MOST_KEYS },
  ),
  rate: number(0, { min: 0, max: LARGE, about: 'Particles a second.' }),
  perUnit: number(0, { min: 0, max: LARGE, about: 'Particles for each unit that the emitter travels.' }),
  delay: seconds("From the effect's start to this layer's."),
  duration: optional(
    number(1, { min: 0.001, max: LONGEST, unit: 's', about: 'How long it emits. Null is for ever.' }),
  ),
  warm: boolean(false, { about: 'It starts as if it had always been running.' }),
  space: oneOf(['world', 'local']),
  shape: union({
    point: {},
    line: { length: number(1, LENGTH) },
    box: { size: vec3({ x: 1, y: 1, z: 1 }, LENGTH) },
    circle: ROUND,
    sphere: ROUND,
  }),
  offset: vec3({}, SIGNED),
  direction: optional(vec3({}, { ...SIGNED, about: 'Null is up.' })),
  outward: boolean(false, { about: "Particles head away from the shape's centre." }),
  spread: optional(number(0, { min: 0, max: 3.1416, unit: 'rad', about: 'To each side of the direction.' })),
  speed: range(0, SIGNED, 'Units a second.'),
  inherit: number(0, {
    min: -10,
    max: 10,
    about: "The share of the emitter's velocity that a particle takes.",
  }),
  gravity: vec3({}, SIGNED),
  drag: number(0, { min: 0, max: 1000, about: 'Speed falls by a factor of e^drag each second.' }),
  life: range(1, { min: 0.001, max: LONGEST }, 'Seconds.'),
  size: range(1, LENGTH, 'The width, in units.'),
  angle: range(0, SIGNED, 'Radians at birth.'),
  spin: range(0, SIGNED, 'Radians a second.'),
  align: boolean(false, { about: "A particle's X axis follows its motion." }),
  stretch: seconds('Aligns a particle, and lengthens it by the distance that it covers in this time.'),
  color: between(color(), 'Multiplies the image or the dot.'),
  glow: number(1, { min: 0, max: 1000, about: 'Multiplies the light. Above 1 it feeds bloom in 3D.' }),
  sizeOverLife: overLife(number(1, { min: 0, max: 1000 }), 'Multiplies the size.'),
  alphaOverLife: overLife(number(1, { min: 0, max: 1 }), 'Multiplies the alpha.'),
  colorOverLife: overLife(color(), 'Multiplies the colour.'),
  blend: oneOf(BLEND_MODES),
  dot: oneOf(['round', 'square']),
  softness: number(1, { min: 0, max: 1, about: "The share of the dot's radius that fades." }),
  image: asset('image'),
  frames: optional(
    between(integer(0, { min: 0, max: 4095 }), "The sheet's first and last frames. Null is all."),
  ),
  animate: oneOf(['life', 'loop', 'random']),
  frameRate: number(12, { min: 0, max: 1000, about: 'Frames a second, for "loop".' }),
  turbulence: optional(TURBULENCE),
  attractors: list(ATTRACTOR, [], { maxLength: 4 }),
  colliders: list(COLLIDER, [], { maxLength: 8 }),
  trail: optional(TRAIL),
  ribbon: optional(oneOf(['facing', 'blade'])),
  lit: boolean(false, { about: 'In 3D it takes light, shadows and fog.' }),
  depthFade: number(0, {
    ...LENGTH,
    about: 'In 3D it fades within this distance of a solid mesh, or of the eye.',
  }),
});

/** What an emitter's file holds beside its version. */
export const LAYERS = list(LAYER, [], {
  maxLength: MOST_LAYERS,
  about: 'Later ones are drawn over earlier ones.',
});
export type AuthoredLayer = (typeof LAYER)['types']['value'];
