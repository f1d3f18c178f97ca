export { default as reflections } from './reflections.wesl?effects_wgsl';
