export { default as mesh } from '../meshes/mesh.wesl?effects_wgsl';
export { default as priming } from './priming.wesl?wgsl';
