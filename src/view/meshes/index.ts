export type { SceneGuest } from './guest.ts';
export type { MeshHit } from './picking.ts';
export { MeshRenderer } from './renderer.ts';
export type { MeshRendererOptions, MeshStats } from './renderer.ts';
export { DEBUG_VIEWS, DEFAULT_MESH_SETTINGS } from './settings.ts';
export type { DebugView, MeshSettings } from './settings.ts';
export { loadMeshShaders } from './shaders.ts';
export type { MeshShaders } from './shaders.ts';
export type { MeshOverride, MeshStage } from './stage.ts';
