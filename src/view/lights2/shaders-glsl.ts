export { default as compose } from './compose.wesl?glsl';
export { default as light } from './light.wesl?glsl';
export { default as spriteSurface } from './sprite-surface.wesl?glsl';
export { default as surfaceImage } from './surface-image.wesl?glsl';
export { default as tileSurface } from './tile-surface.wesl?glsl';
