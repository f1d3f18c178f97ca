export { SceneryReader } from './scenery.ts';
export { loadShadingShaders } from './shaders.ts';
export type { ShadingShaders } from './shaders.ts';
export { GENERAL_SURROUNDINGS, Surroundings } from './surroundings.ts';
export type { SceneFormats } from './surroundings.ts';
export type { Source } from './source.ts';
