import { component, tag } from '../../core/ecs/index.ts';
import { boolean, integer, number, vec3 } from '../../core/schema/index.ts';

const boxFields = (fade: number) => ({
  /** Of its box, which turns and scales with the entity. */
  size: vec3({ x: 8, y: 4, z: 8 }, { min: 0.01, max: 10_000, unit: 'm' }),
  /** The middle of its box, from the entity. */
  offset: vec3({}, { unit: 'm' }),
  /** How far outside the box its light reaches. It can change in play. */
  fade: number(fade, { min: 0, unit: 'm' }),
  /** It can change in play. */
  intensity: number(1, { min: 0 }),
});

/** Lights what is in a box with the light that bounces there. It must be in a scene's file, for `tickwright bake`. */
export const IrradianceVolume = /* @__PURE__ */ (() =>
  component('IrradianceVolume', {
    ...boxFields(0.2),
    /** The most that there is between two probes, along each axis. */
    spacing: number(1, { min: 0.01, unit: 'm' }),
    /** The thinnest wall that no light may pass. */
    wall: number(0.2, { min: 0.001, unit: 'm' }),
    /** Paths of light for each probe. */
    samples: integer(1024, { min: 16, max: 1 << 20 }),
  }))();

/** Gives what is in a box the reflections seen from the entity. It must be in a scene's file, for `tickwright bake`. */
export const ReflectionProbe = /* @__PURE__ */ (() =>
  component('ReflectionProbe', {
    ...boxFields(0.2),
    /** Whether what it shows is taken to lie on the box's sides, as a room's walls do, and not far away. */
    projects: boolean(true),
    /** Texels across its picture of all directions. It is rounded down to a power of two. */
    resolution: integer(128, { min: 32, max: 512 }),
    /** Paths of light for each texel. */
    samples: integer(32, { min: 1, max: 1 << 16 }),
  }))();

/** Leaves an entity and its descendants out of baked light, as for a door that opens. They are still lit by it. */
export const NotBaked = /* @__PURE__ */ tag('NotBaked');
