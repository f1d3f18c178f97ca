export { default as composing } from './composing.wesl?wgsl';
export { default as gathering } from './gathering.wesl?wgsl';
export { default as reaching } from './reaching.wesl?wgsl';
export { default as shrinking } from './shrinking.wesl?wgsl';
export { default as softening } from './softening.wesl?wgsl';
