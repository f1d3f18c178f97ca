export { default as mesh } from '../meshes/mesh.wesl?effects_glsl';
export { default as priming } from './priming.wesl?glsl';
