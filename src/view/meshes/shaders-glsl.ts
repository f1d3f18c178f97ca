export { default as mesh } from './mesh.wesl?glsl';
