export { default as background } from './background.wesl?wgsl';
