import { asset } from '../../core/assets/index.ts';
import { component } from '../../core/ecs/index.ts';
import { boolean, color, float32, integer } from '../../core/schema/index.ts';

/** Gives off an effect's particles: in space if the entity has a `Transform3`, and otherwise among the sprites. */
export const Emitter = /* @__PURE__ */ (() =>
  component('Emitter', {
    effect: asset('emitter'),
    /** Turned off, it lets its particles live on. Turned on again, it plays the effect from the start. */
    playing: boolean(true),
    /** Multiplies the effect's counts and rates. */
    amount: float32(1, { min: 0 }),
    /** Multiplies the colour of all its particles, at once. */
    tint: color(),
    visible: boolean(true),
    /** At 0, each entity has particles of its own. */
    seed: integer(),
    /** In 2D, as a sprite's. */
    layer: integer(),
    ySort: boolean(),
    /** In 3D, as a mesh's. */
    layers: integer(1),
  }))();
