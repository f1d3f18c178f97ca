export { default as ink } from './ink.wesl?glsl';
