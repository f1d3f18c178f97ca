export { default } from './ui.wesl?wgsl';
