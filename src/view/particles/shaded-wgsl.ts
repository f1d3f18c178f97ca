export { default as gated } from './shaded.wesl?effects_wgsl';
export { default as plain } from './shaded.wesl?wgsl';
