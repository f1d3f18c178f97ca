import type { World } from '../../../core/ecs/index.ts';
import type { ModelData } from '../../../core/formats/index.ts';
import type { AnyWorld, Tick } from '../../schedule/index.ts';
import type { Geometry3 } from '../collider.ts';
import { refuseUncooked, solidOf } from '../from-model/model-mesh.ts';

export interface MeshData {
  readonly points: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}

/** The points and triangles of a hull or a mesh, in the collider's own units. */
export function meshOf(world: AnyWorld, { shape, model, part, points, indices }: Geometry3): MeshData {
  if (!model) return { points, indices };
  const data = ((world as World).original as World & Pick<Tick, 'read'>).read<ModelData>(model);
  if (shape === 'mesh' && !data.solids) refuseUncooked(model.name, shape);
  const solid = solidOf(model, data, part);
  if (shape === 'mesh' && !solid.indices) refuseUncooked(model.name, shape);
  return { points: solid.points, indices: solid.indices ?? [] };
}
