import { component } from '../../core/ecs/index.ts';
import { PI } from '../../core/math/index.ts';
import { boolean, integer, number, oneOf } from '../../core/schema/index.ts';

/** Looks along −Z of the entity's `Transform3`, whose scale it ignores. */
export const Camera3 = /* @__PURE__ */ (() =>
  component('Camera3', {
    projection: oneOf(['perspective', 'orthographic']),
    /** From the bottom of a perspective view to its top. */
    fieldOfView: number(PI / 3, { min: 0, max: PI, unit: 'rad' }),
    /** From the bottom of an orthographic view to its top. */
    height: number(10, { min: 0, unit: 'm' }),
    /** Width over height, or 0 for that of the viewport. */
    aspect: number(0, { min: 0 }),
    near: number(0.1, { min: 0, unit: 'm' }),
    /** 0 for no limit. */
    far: number(0, { min: 0, unit: 'm' }),
    /** Higher cameras are drawn over lower ones. */
    order: integer(),
    active: boolean(true),
  }))();
