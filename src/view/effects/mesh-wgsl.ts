export { default as mesh } from '../meshes/mesh.wesl?effects_wgsl';
