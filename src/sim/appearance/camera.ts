import { component } from '../../core/ecs/index.ts';
import { boolean, color, entity, integer, number, oneOf, struct } from '../../core/schema/index.ts';

const fraction = (initial: number) => number(initial, { min: 0, max: 1 });

/** What cameras of both kinds have. */
export const cameraFields = () => ({
  /** A simulated entity. The camera's own position is then an offset from where that is drawn. */
  follow: entity(),
  /** The part of the screen that it fills, in fractions from the bottom left. */
  viewport: struct({ x: fraction(0), y: fraction(0), width: fraction(1), height: fraction(1) }),
  /** Higher cameras are drawn over lower ones. */
  order: integer(),
  /** Drawn over the viewport first. */
  background: color('#0000'),
  /** The local player whose pointer it serves, or -1 for all. */
  player: integer(-1, { min: -1 }),
  active: boolean(true),
});

/** Looks at the plane from the entity's `Transform2`, whose scale it ignores. */
export const Camera2 = /* @__PURE__ */ (() =>
  component('Camera2', {
    zoom: number(1, { min: 0 }),
    /** It sees these layers and those between. */
    minLayer: integer(-0x80000000),
    maxLayer: integer(0x7fffffff),
    /** Rounds the camera and what it sees to whole image pixels. `auto` does in a pixel-art view. */
    pixelSnap: oneOf(['auto', 'on', 'off']),
    ...cameraFields(),
  }))();
