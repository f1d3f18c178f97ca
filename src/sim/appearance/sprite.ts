import { asset } from '../../core/assets/index.ts';
import { component } from '../../core/ecs/index.ts';
import { boolean, color, integer, vec2, vec4 } from '../../core/schema/index.ts';
import { drawingFields } from './drawing.ts';

/** One frame of an image, drawn at the entity's `Transform2`. With no image it draws nothing. */
export const Sprite = /* @__PURE__ */ (() =>
  component('Sprite', {
    image: asset('image'),
    frame: integer(0, { min: 0 }),
    /** Multiplies the image. Its alpha fades it. */
    tint: color(),
    /** Mirrors it about the pivot. Children are not mirrored. */
    flipX: boolean(),
    flipY: boolean(),
    /** The point that lies on the entity's position, from (0, 0) at the bottom left to (1, 1). */
    pivot: vec2({ x: 0.5, y: 0.5 }),
    ...drawingFields(),
  }))();

/** Colours the entity's `Sprite` with a shader from `content/`. */
export const SpriteShader = /* @__PURE__ */ (() =>
  component('SpriteShader', { shader: asset('shader'), params: vec4() }))();
