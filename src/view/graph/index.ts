export { FrameGraph } from './graph.ts';
export type { ColorUse, DepthUse, GraphPass, Target } from './pass.ts';
export type { PassTiming } from './stopwatch.ts';
