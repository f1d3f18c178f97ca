export { default } from './ui.wesl?glsl';
