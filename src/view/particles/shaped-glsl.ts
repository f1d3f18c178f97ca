export { default as shaped } from './shaped.wesl?glsl';
export { Simulator } from './simulator.ts';
export { default as stepDraw } from './step-draw.wesl?glsl';
