import type { Backend, CompiledShader } from '../gpu/index.ts';
import { loadLightShaders, type LightShaders } from '../lights/index.ts';
import { loadMaterialShaders, type MaterialShaders } from '../materials/index.ts';
import { loadAnimation } from '../posing/index.ts';
import { loadPostShaders, type PostShaders } from '../post/index.ts';
import { loadShadingShaders, type ShadingShaders } from '../shading/index.ts';

export interface MeshShaders {
  readonly mesh: CompiledShader;
  readonly lights: LightShaders;
  readonly materials: MaterialShaders;
  readonly post: PostShaders;
  readonly shading: ShadingShaders;
}

/** Those of every 3D module, in the one language that the back end needs. */
export async function loadMeshShaders(backend: Backend): Promise<MeshShaders> {
  const [{ mesh }, lights, materials, post, shading] = await Promise.all([
    backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts'),
    loadLightShaders(backend),
    loadMaterialShaders(backend),
    loadPostShaders(backend),
    loadShadingShaders(backend),
    loadAnimation(),
  ]);
  return { mesh, lights, materials, post, shading };
}
