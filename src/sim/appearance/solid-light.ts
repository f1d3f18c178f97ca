import { component } from '../../core/ecs/index.ts';
import { PI } from '../../core/math/index.ts';
import { boolean, color, number } from '../../core/schema/index.ts';

/** In lux. With the sky's help it shows a white surface as white, at an exposure of 1. */
export const DAYLIGHT = 3;

const lightFields = (intensity: number, unit: string, castShadows: boolean) => ({
  color: color(),
  intensity: number(intensity, { min: 0, unit }),
  castShadows: boolean(castShadows),
});

const lampFields = () => ({
  ...lightFields(1, 'cd', false),
  /** Where its light ends, or 0 for no limit. */
  range: number(0, { min: 0, unit: 'm' }),
});

/** Shines from far away, along −Z of the entity's `Transform3`. Without one, it shines from high in the sky. */
export const DirectionalLight = /* @__PURE__ */ (() =>
  component('DirectionalLight', lightFields(DAYLIGHT, 'lx', true)))();

/** Shines every way from the entity's position. */
export const PointLight = /* @__PURE__ */ (() => component('PointLight', lampFields()))();

/** Shines along −Z of the entity's `Transform3`, fading between two angles from that axis. */
export const SpotLight = /* @__PURE__ */ (() => {
  const angle = (initial: number) => number(initial, { min: 0, max: PI / 2, unit: 'rad' });
  return component('SpotLight', { ...lampFields(), innerAngle: angle(0), outerAngle: angle(PI / 4) });
})();

/** A glowing rectangle in the entity's XY plane, which shines along −Z. The entity's scale doesn't size it. */
export const AreaLight = /* @__PURE__ */ (() => {
  const side = () => number(1, { min: 0, unit: 'm' });
  return component('AreaLight', {
    ...lampFields(),
    /** Its luminance, as a `Material`'s `emissiveStrength` is. A larger rectangle gives more light. */
    intensity: number(10, { min: 0, unit: 'cd/m²' }),
    width: side(),
    height: side(),
  });
})();
