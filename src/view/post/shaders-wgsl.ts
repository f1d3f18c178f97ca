export { default as bloom } from './bloom.wesl?wgsl';
export { default as display } from './display.wesl?wgsl';
