import { Parent, without, type Holdable, type WorldWriter } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';

export type Poses = Pick<WorldWriter, 'find' | 'has' | 'parentOf' | 'childrenOf' | 'all'>;

/** What differs between 2D and 3D hierarchies. */
export interface Space<Matrix> {
  readonly component: Holdable;
  /** Good within one call. */
  readonly scratch: Matrix;
  create(): Matrix;
  /** An entity without a transform passes its parent's on unchanged. */
  local(world: Poses, entity: Entity, out: Matrix): Matrix;
  setLocal(world: WorldWriter, entity: Entity, matrix: Matrix): void;
  multiply(outer: Matrix, inner: Matrix, out: Matrix): Matrix;
  invert(matrix: Matrix): Matrix | undefined;
}

/** Worked out from the ancestors each time, so it is never out of date and is no part of the state. */
export function worldMatrix<Matrix>(space: Space<Matrix>, world: Poses, entity: Entity, out: Matrix): Matrix {
  space.local(world, entity, out);
  for (let above = world.parentOf(entity); above !== null; above = world.parentOf(above)) {
    space.multiply(space.local(world, above, space.scratch), out, out);
  }
  return out;
}

/** Visits every entity that has a transform, parents first, with one multiplication for each. */
export function eachWorldMatrix<Matrix>(
  space: Space<Matrix>,
  world: Poses,
  visit: (matrix: Readonly<Matrix>, entity: Entity) => void,
): void {
  const pending = world.all([without(Parent)]).reverse();
  const depths = pending.map(() => 0);
  const matrices: Matrix[] = [];
  while (pending.length > 0) {
    const entity = pending.pop()!;
    const depth = depths.pop()!;
    const matrix = space.local(world, entity, (matrices[depth] ??= space.create()));
    if (depth > 0) space.multiply(matrices[depth - 1]!, matrix, matrix);
    for (const child of world.childrenOf(entity).reverse()) {
      pending.push(child);
      depths.push(depth + 1);
    }
    if (world.has(entity, space.component)) visit(matrix, entity);
  }
}
