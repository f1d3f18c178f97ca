import { component } from '../../core/ecs/index.ts';
import { PI } from '../../core/math/index.ts';
import { boolean, color, number } from '../../core/schema/index.ts';

const lightFields = (unit: string) => ({
  color: color(),
  intensity: number(1, { min: 0, unit }),
  castShadows: boolean(),
});

const lampFields = () => ({
  ...lightFields('cd'),
  /** Where its light ends, or 0 for no limit. */
  range: number(0, { min: 0, unit: 'm' }),
});

/** Shines from far away, along −Z of the entity's `Transform3`. */
export const DirectionalLight = /* @__PURE__ */ (() => component('DirectionalLight', lightFields('lx')))();

/** Shines every way from the entity's position. */
export const PointLight = /* @__PURE__ */ (() => component('PointLight', lampFields()))();

/** Shines along −Z of the entity's `Transform3`, fading between two angles from that axis. */
export const SpotLight = /* @__PURE__ */ (() => {
  const angle = (initial: number) => number(initial, { min: 0, max: PI / 2, unit: 'rad' });
  return component('SpotLight', { ...lampFields(), innerAngle: angle(0), outerAngle: angle(PI / 4) });
})();
