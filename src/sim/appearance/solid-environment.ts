import { asset } from '../../core/assets/index.ts';
import { component } from '../../core/ecs/index.ts';
import { boolean, color, number } from '../../core/schema/index.ts';

/** Lights the scene from all round with a panorama, or without a `map` with one colour. */
export const Environment = /* @__PURE__ */ (() =>
  component('Environment', {
    map: asset('environment'),
    /** Multiplies the map. */
    color: color(),
    intensity: number(1, { min: 0 }),
    /** About Y. */
    rotation: number(0, { unit: 'rad' }),
    /** Whether it is also drawn behind everything. */
    background: boolean(true),
    /** Blurs the background as a surface of this roughness would. */
    blur: number(0, { min: 0, max: 1 }),
  }))();

/** A sky round the scene's sun, whose height makes it day, sunset or night. It lights the scene from all round. */
export const Sky = /* @__PURE__ */ (() =>
  component('Sky', {
    /** Overhead, by day. */
    zenith: color('#4f94e0'),
    /** By day. */
    horizon: color('#cfe0f0'),
    /** Toward a low sun. */
    sunset: color('#ff9640'),
    /** At the horizon, by night. */
    night: color('#3d4a6b'),
    /** The paint of what lies below the horizon, which the sun and the sky light. */
    ground: color('#95918c'),
    intensity: number(1, { min: 0 }),
    /** Across the sun's disc, or 0 for none. */
    sunSize: number(0.03, { min: 0, max: 1, unit: 'rad' }),
    /** Whether the sun's light reddens as it sinks, and goes out at the horizon. */
    dimsSun: boolean(true),
    /** How bright they are at night. */
    stars: number(1, { min: 0 }),
  }))();

/** Hides what is far from the camera. */
export const Fog = /* @__PURE__ */ (() =>
  component('Fog', {
    /** Laid over the colour of the background, so that by default far things melt into that. */
    color: color('#0000'),
    /** What is nearer is clear. */
    start: number(0, { min: 0, unit: 'm' }),
    /** The share of the light that each metre takes. It counts only where `end` is 0. */
    density: number(0.02, { min: 0, unit: '1/m' }),
    /** What is farther is wholly hidden. */
    end: number(0, { min: 0, unit: 'm' }),
    /** The height at which it is as thick as `density` or `end` says. */
    height: number(0, { unit: 'm' }),
    /** The rise in which it thins to 37%, or 0 for the same at every height. */
    falloff: number(0, { min: 0, unit: 'm' }),
    /** How much of the background its `color` may cover. */
    cover: number(1, { min: 0, max: 1 }),
  }))();
