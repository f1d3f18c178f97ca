import type { Backend, CompiledShader } from '../gpu/index.ts';

export interface ShadingShaders {
  readonly background: CompiledShader;
}

export function loadShadingShaders(backend: Backend): Promise<ShadingShaders> {
  return backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts');
}
