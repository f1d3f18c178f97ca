import type * as types from './types.ts';

export { PI, TAU } from './constants.ts';
export * as ease from './ease.ts';
export { exp, expm1 } from './exponential.ts';
export { acosh, asinh, atanh, cosh, sinh, tanh } from './hyperbolic.ts';
export { acos, asin, atan, atan2 } from './inverse-trigonometry.ts';
export { log, log10, log1p, log2 } from './logarithm.ts';
export { noise } from './noise.ts';
export type { Noise, NoiseOptions } from './noise.ts';
export { cbrt, hypot, pow } from './power.ts';
export { Random } from './random.ts';
export {
  clamp,
  damp,
  degrees,
  inverseLerp,
  lerp,
  lerpAngle,
  moveToward,
  radians,
  remap,
  smoothstep,
  wrap,
  wrapAngle,
} from './scalar.ts';
export { cos, sin, tan } from './trigonometry.ts';

// Each name is both a type and a module of functions, of which a bundle keeps only those it calls.
export * as Color from './color.ts';
export type Color = types.Color;
export * as Mat2d from './mat2d.ts';
export type Mat2d = types.Mat2d;
export * as Mat4 from './mat4.ts';
export type Mat4 = types.Mat4;
export * as Quat from './quat.ts';
export type Quat = types.Quat;
export * as Vec2 from './vec2.ts';
export type Vec2 = types.Vec2;
export * as Vec3 from './vec3.ts';
export type Vec3 = types.Vec3;
export * as Vec4 from './vec4.ts';
export type Vec4 = types.Vec4;
