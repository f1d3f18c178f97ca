export { default as blurring } from './blurring.wesl?glsl';
export { default as marching } from './marching.wesl?glsl';
export { default as mixing } from './mixing.wesl?effects_glsl';
export { default as pyramidBase } from './pyramid-base.wesl?glsl';
export { default as pyramidLevel } from './pyramid-level.wesl?glsl';
