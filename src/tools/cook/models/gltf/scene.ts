import type { ModelBounds, ModelMesh, ModelSkin } from '../../../../core/formats/index.ts';
import { Mat4 } from '../../../../core/math/index.ts';
import type { Accessors } from './accessors.ts';
import { AT_ORIGIN, merge, morphReach, transformBounds } from './bounds.ts';
import {
  matrixOf,
  MAX_ENTITIES,
  readInstances,
  readNodes,
  refuseEntities,
  withDescendants,
  type Pose,
  type SceneNode,
} from './nodes.ts';
import type { Source } from './source.ts';

/** How a node draws its mesh. */
export interface Drawing {
  readonly mesh: number;
  readonly skin: number | undefined;
  readonly weights: readonly number[];
  readonly instances: readonly Pose[] | undefined;
}

export interface Scene {
  /** All the file's nodes. */
  readonly nodes: readonly SceneNode[];
  readonly members: ReadonlySet<SceneNode>;
  readonly drawings: ReadonlyMap<SceneNode, Drawing>;
  readonly triangles: number;
  readonly bounds: ModelBounds;
}

interface Parts {
  readonly meshes: readonly ModelMesh[];
  readonly skins: readonly ModelSkin[];
}

/** The scene with this number, or the file's default one. */
export function readScene(source: Source, accessors: Accessors, parts: Parts, chosen: number | null): Scene {
  const nodes = readNodes(source);
  const members = withDescendants(rootsOf(source, nodes, chosen));
  let room = MAX_ENTITIES - members.size;
  if (room < 0) refuseEntities(source.root.get('nodes'));

  const meshTriangles = parts.meshes.map(({ primitives }) =>
    primitives.reduce(
      (sum, { topology, indexCount }) => sum + (topology === 'triangle-list' ? indexCount / 3 : 0),
      0,
    ),
  );
  const drawings = new Map<SceneNode, Drawing>();
  let bounds: ModelBounds | null = null;
  let triangles = 0;
  for (const node of members) {
    if (!node.field.get('mesh').exists) continue;
    const drawing = readDrawing(source, node, parts, readInstances(accessors, node.field, room));
    room -= drawing.instances?.length ?? 0;
    drawings.set(node, drawing);
    triangles += meshTriangles[drawing.mesh]! * (drawing.instances?.length ?? 1);
    bounds = merge([bounds, boundsAtRest(node, drawing, parts, nodes)]);
  }
  if (bounds && !bounds.every(Number.isFinite))
    source.root.get('nodes').reject('their scales multiply to infinity.');
  return { nodes, members, drawings, triangles, bounds: bounds ?? AT_ORIGIN };
}

function rootsOf(source: Source, nodes: readonly SceneNode[], chosen: number | null): SceneNode[] {
  const scenes = source.list('scenes');
  if (chosen !== null && chosen >= scenes.length) {
    const problem = `${source.job.path} has ${scenes.length} scenes, numbered from 0.`;
    source.job.rejectSetting(['scene'], problem, 'Choose one of them.');
  }
  const preferred = source.root.get('scene');
  const scene = chosen === null && preferred.exists ? preferred.pick(scenes) : scenes[chosen ?? 0];
  if (!scene) return nodes.filter(({ parent }) => !parent);
  return scene
    .get('nodes')
    .items()
    .map((reference) => reference.pick(nodes));
}

function readDrawing(
  source: Source,
  { field }: SceneNode,
  { meshes, skins }: Parts,
  instances: Pose[] | undefined,
): Drawing {
  const mesh = field.get('mesh').pick(source.list('meshes'));
  const { targets, jointBounds } = meshes[mesh.index]!;
  const reference = field.get('skin');
  const joints = reference.exists ? reference.pick(skins).joints.length : 0;
  if (reference.exists && jointBounds.length > joints)
    reference.reject(`the mesh uses joint ${jointBounds.length - 1}, but the skin has only ${joints}.`);
  // Each node repeats these in the prefab.
  source.spend((joints + targets.length) * 64, field);
  const given = (field.get('weights').exists ? field : mesh).get('weights');
  return {
    mesh: mesh.index,
    skin: reference.exists && jointBounds.length > 0 ? reference.count() : undefined,
    weights: targets.length > 0 ? given.numbers(targets.map(() => 0)) : [],
    instances,
  };
}

function boundsAtRest(
  node: SceneNode,
  drawing: Drawing,
  { meshes, skins }: Parts,
  nodes: readonly SceneNode[],
): ModelBounds | null {
  const mesh = meshes[drawing.mesh]!;
  if (mesh.primitives.length === 0) return null;
  const reach = morphReach(mesh, drawing.weights);
  if (drawing.skin === undefined) {
    const matrices = drawing.instances?.map((pose) => Mat4.multiply(node.world, matrixOf(pose))) ?? [
      node.world,
    ];
    return merge(matrices.map((matrix) => transformBounds(mesh.bounds, reach, matrix)));
  }
  const { joints, inverseBindMatrices } = skins[drawing.skin]!;
  const skinning = (joint: number): Mat4 =>
    Mat4.multiply(nodes[joints[joint]!]!.world, Mat4.copy(inverseBindMatrices.subarray(joint * 16)));
  return merge(
    mesh.jointBounds.map((bounds, joint) => bounds && transformBounds(bounds, reach, skinning(joint))),
  );
}
