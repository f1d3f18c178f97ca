export { default as composing } from './composing.wesl?glsl';
export { default as gathering } from './gathering.wesl?glsl';
export { default as reaching } from './reaching.wesl?glsl';
export { default as shrinking } from './shrinking.wesl?glsl';
export { default as softening } from './softening.wesl?glsl';
