export { default as compose } from './compose.wesl?wgsl';
export { default as light } from './light.wesl?wgsl';
export { default as spriteSurface } from './sprite-surface.wesl?wgsl';
export { default as surfaceImage } from './surface-image.wesl?wgsl';
export { default as tileSurface } from './tile-surface.wesl?wgsl';
