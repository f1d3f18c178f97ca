export { default as vignette } from './vignette.wesl?glsl';
