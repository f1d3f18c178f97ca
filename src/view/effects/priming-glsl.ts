export { default } from './priming.wesl?glsl';
