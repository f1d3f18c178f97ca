import type { Backend, CompiledShader } from '../gpu/index.ts';

export interface MaterialShaders {
  readonly cut: CompiledShader;
}

export function loadMaterialShaders(backend: Backend): Promise<MaterialShaders> {
  return backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts');
}
