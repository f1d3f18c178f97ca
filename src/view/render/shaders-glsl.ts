export { default as cover } from './cover.wesl?glsl';
export { default as sprite } from './sprite.wesl?glsl';
