export { default as copy } from './copy.wesl?glsl';
