export { FrameGraph, type PassTiming } from './graph.ts';
export type { ColorUse, DepthUse, GraphPass, Target } from './pass.ts';
