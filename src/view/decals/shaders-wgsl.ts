export { default as stretch } from './stretch.wesl?wgsl';
