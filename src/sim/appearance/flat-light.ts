import { component } from '../../core/ecs/index.ts';
import { PI } from '../../core/math/index.ts';
import { boolean, color, integer, list, number, string, vec2 } from '../../core/schema/index.ts';

const lightFields = (intensity: number) => ({
  color: color(),
  /** At 1, white light shows art as it was drawn. */
  intensity: number(intensity, { min: 0 }),
});

const angle = (initial: number, max: number) => number(initial, { min: 0, max, unit: 'rad' });

/** Lights the plane about the entity's `Transform2`: all round, or in a cone along its X axis. */
export const PointLight2 = /* @__PURE__ */ (() =>
  component('PointLight2', {
    ...lightFields(1),
    /** Where its light ends. The entity's scale multiplies this and its other lengths. */
    range: number(128, { min: 0 }),
    /** Higher values keep the light nearer to its source. At 0 it is even up to its range. */
    falloff: number(2, { min: 0, max: 16 }),
    /** Above the plane. A low light brings out normal maps. */
    height: number(32, { min: 0 }),
    /** It fades between these two angles from its axis. */
    innerAngle: angle(0, PI),
    outerAngle: angle(PI, PI),
    castShadows: boolean(true),
    /** Of the source. A larger one gives softer shadows. */
    radius: number(2, { min: 0 }),
  }))();

/** Lights all of the plane from far away, along the X axis of the entity's `Transform2`. */
export const DirectionalLight2 = /* @__PURE__ */ (() =>
  component('DirectionalLight2', {
    ...lightFields(1),
    /** Above the plane. A low light brings out normal maps. */
    elevation: angle(PI / 4, PI / 2),
    castShadows: boolean(true),
    /** Shadows fade out over this distance. */
    shadowLength: number(64, { min: 0 }),
    /** Half the angle that the source covers. A larger one gives softer shadows. */
    softness: angle(0.03, 0.5),
  }))();

/** The light that is everywhere in the plane, and the layers that lights reach. */
export const AmbientLight2 = /* @__PURE__ */ (() =>
  component('AmbientLight2', {
    ...lightFields(0.05),
    /** Layers outside these two show as they were drawn. */
    minLayer: integer(-0x80000000),
    maxLayer: integer(0x7fffffff),
  }))();

/** Blocks 2D lights: with its `points`, or else with the entity's solid tiles, `Shape` or `Sprite`'s rectangle. */
export const ShadowCaster2 = /* @__PURE__ */ (() =>
  component('ShadowCaster2', {
    /** A polygon's corners in either direction, in the entity's own units. Two make a thin wall. */
    points: list(vec2()),
    /** Of a tile layer, as for a `TileCollider`: the classes, tags or values that are solid. Empty means all. */
    only: list(string()),
    /** Its shadow starts at the side that faces the light, and so covers it too. */
    shadesItself: boolean(),
  }))();
