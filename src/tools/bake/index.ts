export { bakeMeshes } from './bake.ts';
export { bakeLight, lightStates } from './light/scenes.ts';
export type { LightState, LitScene } from './light/scenes.ts';
export { bakeProblems, hasBakes, staleWarnings } from './staleness.ts';
