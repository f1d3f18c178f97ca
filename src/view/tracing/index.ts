export type { PathTracingSettings } from './path-view.ts';
export { pathTracing } from './paths.ts';
export { tracedReflections, type TracedReflectionSettings } from './reflections.ts';
export { tracedShadows, type TracedShadowSettings } from './shadows.ts';
