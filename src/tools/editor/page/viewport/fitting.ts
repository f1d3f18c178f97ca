// Sizing a collider to what its entity shows.

import { Mat4, Vec3 } from '../../../../core/math/index.ts';
import type { Entity } from '../../../../core/schema/index.ts';
import { Box3 } from '../../../../core/spatial/index.ts';
import { Model } from '../../../../sim/appearance/index.ts';
import { Collider3 } from '../../../../sim/physics/index.ts';
import { edits, type Operation } from '../../../authoring/index.ts';
import type { Command, Editor } from '../api.ts';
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
/** Those that take a model's own triangles. */
const WRAPPING: ReadonlySet<string> = new Set(['hull', 'mesh']);
const UNMOVED = { offset: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };

export function isFittable(shape: string): boolean {
  return Object.hasOwn(SIZES, shape) || WRAPPING.has(shape);
}

export function fitCommand(state: ViewportState): Command {
  const { editor } = state;
  const shapeOf = (entity: Entity): string => state.editable?.world.find(entity, Collider3)?.shape ?? '';
  const subjects = (): Entity[] => state.selected.value.filter((entity) => isFittable(shapeOf(entity)));
  return {
    id: 'collider.fit',
    title: 'Fit the collider to the meshes',
    icon: 'collider',
    menu: 'Entity',
    group: 'collider',
    enabled: () => subjects().length > 0,
    async run() {
      const { editable: preview, extents } = state;
      if (!preview || !extents || state.dimensions.value !== '3d')
        return editor.notify('Show the scene in the viewport, in 3D, to fit a collider.');
      const fits = subjects().flatMap((entity) => {
        const shape = shapeOf(entity);
        const model = WRAPPING.has(shape) ? preview.world.find(entity, Model)?.model?.name : undefined;
        const fields = WRAPPING.has(shape) ? model && { model, ...UNMOVED } : fitted(extents, entity);
        return fields ? { path: preview.pathOf(entity)!, shape, model, fields } : [];
      });
      if (fits.length === 0)
        return editor.notify(
          "A collider fits the meshes on or below its entity. A hull or a mesh must be on a model's root.",
        );
      for (const { model, shape } of fits) if (model) await cookCollision(editor, model, shape);
      const operations = fits.flatMap(
        ({ path, fields }) => edits.set(preview, path, { Collider3: fields }).operations,
      );
      if (operations.length > 0) editor.apply({ name: 'Fit the collider', operations });
    },
  };
}

/** The rules have a model's triangles only if its import settings say so. */
async function cookCollision(editor: Editor, model: string, collision: string): Promise<void> {
  const source = await editor.server.call('project.sourceOf', model);
  const settings = source && (await editor.server.call('assets.details', source)).settings;
  if (!settings) return;
  const { sidecar: file, hasSidecar, inherited } = settings;
  if (hasSidecar) await editor.load(file);
  const own = editor.workspace.get(file);
  const cooked = (own?.kind === 'json' && own.at(['collision'])) || inherited.collision;
  if (cooked === 'mesh' || cooked === collision) return;
  const operation: Operation = own
    ? { op: 'setJson', file, path: ['collision'], value: collision }
    : { op: 'createFile', file, text: `${JSON.stringify({ collision }, null, 2)}\n` };
  editor.apply({ name: `Set collision of ${model}`, operations: [operation], save: true });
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
