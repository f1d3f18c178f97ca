export { default as grade } from './grade.wesl?glsl';
