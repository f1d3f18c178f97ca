export { default as particles } from './particles.wesl?wgsl';
