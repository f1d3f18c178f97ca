export { default as blurring } from './blurring.wesl?wgsl';
export { default as marching } from './marching.wesl?wgsl';
export { default as mixing } from './mixing.wesl?effects_wgsl';
export { default as pyramidBase } from './pyramid-base.wesl?wgsl';
export { default as pyramidLevel } from './pyramid-level.wesl?wgsl';
