import { USES_LAMPS } from '#mode';
import type { Backend, CompiledShader } from '../gpu/index.ts';

export interface LightShaders {
  readonly wipe: CompiledShader;
}

export async function loadLightShaders(backend: Backend): Promise<LightShaders> {
  if (!USES_LAMPS) return {} as LightShaders;
  return backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts');
}
