import type { Backend, CompiledShader } from '../gpu/index.ts';

export interface PostShaders {
  readonly bloom: CompiledShader | undefined;
  readonly display: CompiledShader;
}

export function loadPostShaders(backend: Backend): Promise<PostShaders> {
  return backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts');
}
