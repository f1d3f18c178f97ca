export { default as keying } from './keying.wesl?wgsl';
export { default as tiles } from './tiles.wesl?wgsl';
