import type { Backend, CompiledShader } from '../gpu/index.ts';

export interface RenderShaders {
  readonly sprite: CompiledShader;
  readonly cover: CompiledShader;
}

/** Each language is a chunk of its own, so a player downloads only the one that is used. */
export function loadRenderShaders(backend: Backend): Promise<RenderShaders> {
  return backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts');
}
