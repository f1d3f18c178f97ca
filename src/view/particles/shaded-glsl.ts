export { default as gated } from './shaded.wesl?effects_glsl';
export { default as plain } from './shaded.wesl?glsl';
