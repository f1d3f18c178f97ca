import { component } from '../../core/ecs/index.ts';
import { color, number, oneOf, vec3 } from '../../core/schema/index.ts';

/** Air that lights shine through and shadows fall in, so that it shows shafts. Where several overlap, they add up. */
export const FogVolume = /* @__PURE__ */ (() =>
  component('FogVolume', {
    shape: oneOf(['everywhere', 'box', 'sphere']),
    /** Of a box or a sphere, which is centred on the entity, and turns and scales with it. */
    size: vec3({ x: 10, y: 10, z: 10 }, { min: 0, unit: 'm' }),
    /** How far inside its shape it reaches its full density. */
    fade: number(0.5, { min: 0, unit: 'm' }),
    /** The share of the light that each metre takes. */
    density: number(0.03, { min: 0, max: 100, unit: '1/m' }),
    /** The rise above the entity in which it thins to 37%, or 0 for the same at every height. */
    falloff: number(0, { min: 0, unit: 'm' }),
    /** How much of what it takes is scattered: white for mist, dark for smoke. */
    color: color(),
    /** Above 0 it is brightest when looking toward a light, and below 0 when looking away. */
    forward: number(0.4, { min: -0.9, max: 0.9 }),
    /** How much of the surroundings' light reaches it. Nothing shades that, so lower it indoors. */
    ambient: number(1, { min: 0 }),
    /** The light that it shows by itself, where it is thick. */
    emissive: color('#000'),
    /** How uneven it is. At 1 it is wisps with clear air between. */
    noise: number(0, { min: 0, max: 1 }),
    /** Across a wisp. */
    noiseSize: number(3, { min: 0.01, unit: 'm' }),
    /** Moves the wisps. Add to it in each tick for wind. */
    drift: vec3({}, { unit: 'm' }),
  }))();
