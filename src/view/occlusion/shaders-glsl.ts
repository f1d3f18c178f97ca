export { default as horizons } from './horizons.wesl?glsl';
export { default as smoothing } from './smoothing.wesl?glsl';
export { default as spreading } from './spreading.wesl?glsl';
