export { default as keying } from './keying.wesl?glsl';
export { default as tiles } from './tiles.wesl?glsl';
