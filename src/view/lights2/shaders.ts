import type { Backend, CompiledShader } from '../gpu/index.ts';

export type LightShaders = Readonly<
  Record<'compose' | 'light' | 'spriteSurface' | 'surfaceImage' | 'tileSurface', CompiledShader>
>;

export function loadLightShaders(backend: Backend): Promise<LightShaders> {
  return backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts');
}
