export { default as rim } from './rim.wesl?wgsl';
