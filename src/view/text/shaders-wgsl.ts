export { default as flat } from './flat.wesl?wgsl';
export { default as solid } from './solid.wesl?wgsl';
