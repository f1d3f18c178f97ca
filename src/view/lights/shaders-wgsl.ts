export { default as wipe } from './wipe.wesl?wgsl';
