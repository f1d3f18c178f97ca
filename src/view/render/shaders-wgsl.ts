export { default as cover } from './cover.wesl?wgsl';
export { default as sprite } from './sprite.wesl?wgsl';
