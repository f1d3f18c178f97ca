export { default as behind } from './behind.wesl?wgsl';
