export { default as develop } from './develop.wesl?wgsl';
export { default as paths } from './paths.wesl?wgsl';
