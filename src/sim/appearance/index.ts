export { Camera2 } from './camera.ts';
export { BLEND_MODES } from './drawing.ts';
export type { BlendMode } from './drawing.ts';
export { DrawGroup, Hud, Mask } from './group.ts';
export { Shape, SHAPE_KINDS } from './shape.ts';
export type { ShapeKind } from './shape.ts';
export { Sprite, SpriteShader } from './sprite.ts';
export * from './media.ts';
export * from './solid.ts';
