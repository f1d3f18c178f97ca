export { default as flat } from './flat.wesl?glsl';
export { default as solid } from './solid.wesl?glsl';
