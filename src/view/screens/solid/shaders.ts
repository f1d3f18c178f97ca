import { fail } from '../../../core/errors/index.ts';
import type { Backend } from '../../gpu/index.ts';
import { loadMeshShaders, type MeshShaders } from '../../meshes/index.ts';

/** They never change, so all games share them, and a view that an edit starts again needn't wait. */
const loaded: Partial<Record<Backend, MeshShaders>> = {};

export async function loadShaders(backend: Backend): Promise<void> {
  loaded[backend] ??= await loadMeshShaders(backend);
}

export function shadersFor(backend: Backend): MeshShaders {
  return (
    loaded[backend] ??
    fail('view-not-loaded', 'The 3D shaders are not loaded.', 'Await view.solids.load(backend).')
  );
}
