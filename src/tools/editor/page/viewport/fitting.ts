// Sizing a collider to what its entity shows.

import { Mat4, Vec3 } from '../../../../core/math/index.ts';
import type { Entity } from '../../../../core/schema/index.ts';
import { Box3 } from '../../../../core/spatial/index.ts';
import { Collider3 } from '../../../../sim/physics/index.ts';
import { edits } from '../../../authoring/index.ts';
import type { Command } from '../api.ts';
import { roundTo } from './changes.ts';
import { withDescendants, type Extents } from './extents.ts';
import type { ViewportState } from './state.ts';

type Sizes = (size: Vec3) => Record<string, number>;

const upright: Sizes = ({ x, y, z }) => ({ height: y, radius: Math.max(x, z) / 2 });

/** By shape, the fields that give it the sides of a box. */
const SIZES: Readonly<Record<string, Sizes>> = {
  box: ({ x, y, z }) => ({ width: x, height: y, depth: z }),
  sphere: ({ x, y, z }) => ({ radius: Math.max(x, y, z) / 2 }),
  capsule: upright,
  cylinder: upright,
  cone: upright,
};
/** In the entity's units. A plane has no thickness, and its collider needs some. */
const THINNEST = Vec3.create(0.01, 0.01, 0.01);
const FINEST = 1e-4;

export function isFittable(shape: string): boolean {
  return Object.hasOwn(SIZES, shape);
}

export function fitCommand(state: ViewportState): Command {
  const { editor } = state;
  const subjects = (): Entity[] =>
    state.selected.value.filter((one) => isFittable(state.editable?.world.find(one, Collider3)?.shape ?? ''));
  return {
    id: 'collider.fit',
    title: 'Fit the collider to the meshes',
    icon: 'collider',
    menu: 'Entity',
    group: 'collider',
    enabled: () => subjects().length > 0,
    run() {
      const { editable: preview, extents } = state;
      if (!preview || !extents || state.dimensions.value !== '3d')
        return editor.notify('Show the scene in the viewport, in 3D, to fit a collider.');
      const fits = subjects().flatMap((entity) => {
        const fields = fitted(extents, entity);
        return fields ? edits.set(preview, preview.pathOf(entity)!, { Collider3: fields }) : [];
      });
      if (fits.length === 0) return editor.notify('There is no mesh on the entity, or below it.');
      editor.apply({ name: 'Fit the collider', operations: fits.flatMap(({ operations }) => operations) });
    },
  };
}

/** The collider keeps its shape and its rotation. */
function fitted(
  extents: Extents,
  entity: Entity,
): Record<string, number | Record<string, number>> | undefined {
  const { shape, rotation } = extents.world.get(entity, Collider3);
  const turn = Mat4.compose(Vec3.create(), rotation, Vec3.create(1, 1, 1));
  const toCollider = Mat4.invert(Mat4.multiply(extents.matrixOf(entity), turn));
  const whole = Box3.create();
  for (const member of withDescendants(extents.world, [entity])) {
    const box = extents.boxOf(member);
    if (box && toCollider)
      Box3.union(whole, Box3.transform(box, Mat4.multiply(toCollider, extents.matrixOf(member))), whole);
  }
  if (Box3.isEmpty(whole)) return undefined;
  const sizes = SIZES[shape]!(Vec3.max(Box3.size(whole), THINNEST));
  return { ...rounded(sizes), offset: rounded(Vec3.rotate(Box3.center(whole), rotation)) };
}

function rounded(numbers: object): Record<string, number> {
  return Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, roundTo(value, FINEST)]));
}
