export { INDEX } from './affine.ts';
export { loadAnimation } from './animation.ts';
export type { PoseOverride } from './locals.ts';
export { Places } from './places.ts';
export type { PoseSource } from './source.ts';
export { runsOfBoth } from './slot-sets.ts';
