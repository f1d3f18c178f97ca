export { default as cut } from './cut.wesl?wgsl';
