import { asset } from '../../core/assets/index.ts';
import { component } from '../../core/ecs/index.ts';
import { boolean, number } from '../../core/schema/index.ts';

/** Lights the scene from all round with a panorama. */
export const Environment = /* @__PURE__ */ (() =>
  component('Environment', {
    map: asset('environment'),
    intensity: number(1, { min: 0 }),
    /** About Y. */
    rotation: number(0, { unit: 'rad' }),
    /** Whether it is also drawn behind everything. */
    background: boolean(true),
  }))();
