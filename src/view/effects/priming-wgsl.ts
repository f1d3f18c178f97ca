export { default } from './priming.wesl?wgsl';
