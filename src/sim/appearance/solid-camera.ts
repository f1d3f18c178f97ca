import { component } from '../../core/ecs/index.ts';
import { PI } from '../../core/math/index.ts';
import { boolean, integer, number, oneOf, struct } from '../../core/schema/index.ts';
import { cameraFields } from './camera.ts';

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
    /** That with which `firstPerson` meshes are seen, or 0 for the same. */
    firstPersonFieldOfView: number(0, { min: 0, max: PI, unit: 'rad' }),
    /** A bit for each layer that it sees. */
    layers: integer(-1),
    /** Whether the sky or the environment is drawn behind the meshes. */
    sky: boolean(true),
    /** With a size in pixels, it draws into a picture that a `Material` can show, and not on the screen. */
    picture: struct({ width: integer(0, { min: 0 }), height: integer(0, { min: 0 }) }),
    ...cameraFields(),
  }))();
