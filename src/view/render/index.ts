export { DEBUG_LAYER } from './ordering.ts';
export { colorOf } from './override.ts';
export type { Override } from './override.ts';
export { Renderer } from './renderer.ts';
export type { RenderStats } from './renderer.ts';
export { loadRenderShaders } from './shaders.ts';
export type { RenderShaders } from './shaders.ts';
export type { LoadedAssets, LoadedImage } from './sheets.ts';
export type { Stage } from './stage.ts';
