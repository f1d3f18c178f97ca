import type { Backend, CompiledShader } from '../gpu/index.ts';

export interface LightShaders {
  readonly wipe: CompiledShader;
}

export function loadLightShaders(backend: Backend): Promise<LightShaders> {
  return backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts');
}
