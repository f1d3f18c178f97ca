import type { AssetHandle } from '../../../core/assets/index.ts';
import { fail, suggest } from '../../../core/errors/index.ts';
import type { ModelData, ModelSolid } from '../../../core/formats/index.ts';
import { Mat4, Quat, Vec3 } from '../../../core/math/index.ts';

/** What matters here of an entity in a model's prefab. Fields that have their defaults are left out. */
interface Node {
  readonly id: string;
  readonly name?: string;
  readonly parent?: string;
  readonly Transform3: Partial<Vec3> & { readonly rotation?: Quat; readonly scale?: Vec3 };
  readonly Mesh?: { readonly mesh?: number };
  readonly Skin?: object;
}

const ONE = { x: 1, y: 1, z: 1 };

/** Keyed by frozen data and following from it alone. Every instance shares an entry, and none may change it. */
const joined = /* @__PURE__ */ new WeakMap<ModelData, Map<string, ModelSolid>>();

/**
 * A model's cooked shape. `part` is empty for all of it, a node's name for that branch in the node's own space, or `#2` for
 * a mesh. It has no indices if only a hull was cooked for any of it.
 */
export function solidOf({ name: model }: AssetHandle, data: ModelData, part: string): ModelSolid {
  const known = joined.get(data) ?? joined.set(data, new Map()).get(data)!;
  if (!known.has(part))
    known.set(
      part,
      /^#\d+$/.test(part) ? cooked(model, data, Number(part.slice(1))) : join(model, data, part),
    );
  return known.get(part)!;
}

export function refuseUncooked(model: string, shape: 'hull' | 'mesh'): never {
  const remedy = `Ask for it in the sidecar, as in { "collision": "${shape}" }.`;
  return fail('collider-not-cooked', `The model "${model}" has no cooked ${shape} to collide by.`, remedy);
}

function cooked(model: string, { solids }: ModelData, mesh: number): ModelSolid {
  return solids?.[mesh] ?? refuseUncooked(model, 'hull');
}

function join(model: string, data: ModelData, part: string): ModelSolid {
  const nodes = data.entities as readonly object[] as readonly Node[];
  const top = part === '' ? nodes[0]! : nodes.find(({ name }, nth) => nth > 0 && name === part);
  if (!top) {
    const names = nodes.slice(1).flatMap(({ name }) => name ?? []);
    return fail('node-unknown', `The model "${model}" has no node "${part}".`, suggest(part, names));
  }
  const points: number[] = [];
  let indices: number[] | undefined = [];
  // Parents come first, so a node that finds no matrix for its parent is outside the branch.
  const matrices = new Map<string | undefined, Mat4>();
  for (const node of nodes) {
    const outer = matrices.get(node.parent);
    if (node !== top && !outer) continue;
    const { x, y, z, rotation = Quat.create(), scale = ONE } = node.Transform3;
    const own = outer
      ? Mat4.multiply(outer, Mat4.compose(Vec3.create(x, y, z), rotation, scale))
      : Mat4.create();
    matrices.set(node.id, own);
    if (!node.Mesh) continue;
    const solid = cooked(model, data, node.Mesh.mesh ?? 0);
    const matrix = node.Skin ? Mat4.create() : own;
    if (!solid.indices) indices = undefined;
    if (indices) addTriangles(indices, solid.indices!, points.length / 3, Mat4.determinant(matrix) < 0);
    for (let at = 0; at < solid.points.length; at += 3) {
      const point = Mat4.transformPoint(matrix, Vec3.create(...solid.points.slice(at, at + 3)));
      points.push(point.x, point.y, point.z);
    }
  }
  return { points, ...(indices && { indices }) };
}

function addTriangles(out: number[], indices: readonly number[], first: number, isMirrored: boolean): void {
  const [second, third] = isMirrored ? [2, 1] : [1, 2];
  for (let at = 0; at < indices.length; at += 3)
    out.push(first + indices[at]!, first + indices[at + second]!, first + indices[at + third]!);
}
