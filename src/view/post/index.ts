export { bloomThreshold } from './bloom.ts';
export { cover, OVER, uniforms } from './cover.ts';
export type { GamePass, PassContext, PassFunction, PassTools, PostScene } from './game-pass.ts';
export { Keeper } from './keeper.ts';
export { Post } from './post.ts';
export { DEFAULT_POST, type PostSettings, sceneFormat, TONE_MAPS, type ToneMap } from './settings.ts';
export { type PassParams, shaderPass } from './shader-pass.ts';
export { loadPostShaders, type PostShaders } from './shaders.ts';
export { DISPLAY_FORMAT } from './settings.ts';
