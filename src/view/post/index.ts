export type { GamePass, PassContext, PassFunction, PassTools, PostScene } from './game-pass.ts';
export { Post } from './post.ts';
export { DEFAULT_POST, type PostSettings, sceneFormat, TONE_MAPS, type ToneMap } from './settings.ts';
export { type PassParams, shaderPass } from './shader-pass.ts';
export { loadPostShaders, type PostShaders } from './shaders.ts';
