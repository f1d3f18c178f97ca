export { default as shaped } from './shaped.wesl?wgsl';
export { Simulator } from './simulator.ts';
export { default as stepCompute } from './step-compute.wesl?wgsl';
export { default as stepDraw } from './step-draw.wesl?wgsl';
