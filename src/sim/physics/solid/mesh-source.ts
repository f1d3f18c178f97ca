import type { AnyWorld } from '../../schedule/index.ts';
import type { Geometry3 } from '../collider.ts';

export interface MeshData {
  readonly points: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}

/** The points and triangles of a hull or a mesh, in the collider's own units. */
export function meshOf(_world: AnyWorld, { points, indices }: Geometry3): MeshData {
  return { points, indices };
}
