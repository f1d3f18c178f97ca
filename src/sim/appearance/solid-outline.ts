import { component } from '../../core/ecs/index.ts';
import { color, number } from '../../core/schema/index.ts';

/** Draws a line round the meshes of an entity and its descendants, as for one that is selected. */
export const Outline = /* @__PURE__ */ (() =>
  component('Outline', {
    /** It shows exactly so, whatever the light. */
    color: color('#ffb020'),
    /** For the parts that are behind something. By default they have no line. */
    hiddenColor: color('#0000'),
    /** In pixels of a view that is 1,080 high, so that it looks the same at any resolution. */
    width: number(4, { min: 0, max: 16 }),
  }))();
