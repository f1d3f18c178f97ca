export { GENERAL_LIGHTS, Lights } from './lights.ts';
export type { LightStats } from './lights.ts';
export { DEFAULT_SHADOWS } from './settings.ts';
export type { ShadowSettings } from './settings.ts';
export { loadLightShaders } from './shaders.ts';
export type { LightShaders } from './shaders.ts';
export { SHADOW_DEPTH, SHADOW_FORMAT } from './shadow-map.ts';
export type { CasterBatch, Casters } from './shadow-map.ts';
export type { LitWorld, Sun } from './sources.ts';
