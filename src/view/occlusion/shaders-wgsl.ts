export { default as horizons } from './horizons.wesl?wgsl';
export { default as smoothing } from './smoothing.wesl?wgsl';
export { default as spreading } from './spreading.wesl?wgsl';
