import { USES_2D } from '#mode';
import type { Backend, CompiledShader } from '../gpu/index.ts';

export interface RenderShaders {
  readonly sprite: CompiledShader;
  readonly cover: CompiledShader;
}

/** Each language is a chunk of its own, so a player downloads only the one that is used. */
export async function loadRenderShaders(backend: Backend): Promise<RenderShaders> {
  if (!USES_2D) return {} as RenderShaders;
  return backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts');
}
