export { default as mesh } from './mesh.wesl?wgsl';
