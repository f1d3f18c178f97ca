export { default as bloom } from './bloom.wesl?glsl';
export { default as display } from './display.wesl?glsl';
