export { default as scatter } from './scatter.wesl?wgsl';
export { default as gather } from './gather.wesl?wgsl';
