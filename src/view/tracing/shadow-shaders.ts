export { default as shadows } from './shadows.wesl?wgsl';
export { default as soften } from './soften.wesl?wgsl';
