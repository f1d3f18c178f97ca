export { default } from './mesh.wesl?effects_glsl';
