import { component, tag } from '../../core/ecs/index.ts';
import { number, vec2 } from '../../core/schema/index.ts';
import { drawingFields } from './drawing.ts';

/** Makes an entity and its descendants sort, fade, blend and hide as one picture. */
export const DrawGroup = /* @__PURE__ */ (() =>
  component('DrawGroup', { opacity: number(1, { min: 0, max: 1 }), ...drawingFields() }))();

/** The entity's sprite or shape isn't drawn: its group shows only where that would have been. */
export const Mask = /* @__PURE__ */ tag('Mask');

/** Puts an entity and its descendants on the screen, over every camera. Their unit is the screen's pixel. */
export const Hud = /* @__PURE__ */ (() =>
  component('Hud', {
    /** Where its position is measured from: (0, 0) is the screen's bottom left, and (1, 1) its top right. */
    anchor: vec2({ x: 0.5, y: 0.5 }),
  }))();
