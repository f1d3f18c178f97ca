export { default as scatter } from './scatter.wesl?glsl';
export { default as gather } from './gather.wesl?glsl';
