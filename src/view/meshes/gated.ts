import type { Backend, CompiledShader } from '../gpu/index.ts';

/** The mesh shader with all that stands behind effects' gates. */
export async function loadGatedMeshShader(backend: Backend): Promise<CompiledShader> {
  return (await (backend === 'webgl2' ? import('./gated-glsl.ts') : import('./gated-wgsl.ts'))).default;
}
