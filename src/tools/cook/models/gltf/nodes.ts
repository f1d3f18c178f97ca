import { Mat4, Quat, Vec3 } from '../../../../core/math/index.ts';
import type { Accessors } from './accessors.ts';
import type { Field } from '../../field.ts';
import type { Source } from './source.ts';

const MAX_DEPTH = 1024;
export const MAX_ENTITIES = 500_000;

export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly scale: Vec3;
}

export interface SceneNode {
  readonly field: Field;
  readonly pose: Pose;
  readonly children: SceneNode[];
  parent?: SceneNode;
  /** At rest, in the model's space. */
  readonly world: Mat4;
}

/** Every node of the file, in its order, checked to form trees. */
export function readNodes(source: Source): SceneNode[] {
  const nodes = source.list('nodes').map((field): SceneNode => {
    const pose = readPose(field);
    return { field, pose, children: [], world: matrixOf(pose) };
  });
  for (const parent of nodes) {
    for (const reference of parent.field.get('children').items()) {
      const child = reference.pick(nodes);
      if (child.parent)
        reference.reject(`node ${child.field.index} is already a child of node ${child.parent.field.index}.`);
      child.parent = parent;
      parent.children.push(child);
    }
  }

  const reached = new Set<SceneNode>();
  const place = (node: SceneNode, depth: number): void => {
    if (depth > MAX_DEPTH)
      node.field.reject(`nested more than ${MAX_DEPTH} deep.`, 'Flatten the hierarchy.', 'model-too-large');
    reached.add(node);
    if (node.parent) Mat4.multiply(node.parent.world, node.world, node.world);
    for (const child of node.children) place(child, depth + 1);
  };
  for (const node of nodes) if (!node.parent) place(node, 1);
  nodes.find((node) => !reached.has(node))?.field.reject('its ancestors form a cycle.');
  return nodes;
}

/** These nodes and their descendants, each once. */
export function withDescendants(roots: readonly SceneNode[]): Set<SceneNode> {
  const all = new Set(roots);
  for (const node of all) for (const child of node.children) all.add(child);
  return all;
}

/** The poses of a node's GPU instances within it, if it has any. There is room for `room` more entities. */
export function readInstances(accessors: Accessors, node: Field, room: number): Pose[] | undefined {
  const attributes = node.extension('EXT_mesh_gpu_instancing').get('attributes');
  const [first] = attributes.keys();
  if (first === undefined) return undefined;
  const { count } = accessors.floats(attributes.get(first), [1, 2, 3, 4, 16]);
  if (count > room) refuseEntities(attributes);
  const reader = (name: string, fallback: readonly number[]): ((nth: number) => ArrayLike<number>) => {
    const reference = attributes.get(name);
    if (!reference.exists) return () => fallback;
    const { values, width, count: given } = accessors.floats(reference, [fallback.length]);
    if (given !== count) reference.reject(`has ${given} elements for ${count} instances.`);
    return (nth) => values.subarray(nth * width, (nth + 1) * width);
  };
  const [position, rotation, scale] = [
    reader('TRANSLATION', NO_MOVE),
    reader('ROTATION', NO_TURN),
    reader('SCALE', NO_SCALE),
  ];
  return Array.from({ length: count }, (_, nth) => poseOf(position(nth), rotation(nth), scale(nth)));
}

export function refuseEntities(cause: Field): never {
  return cause.reject(
    `the model has more than ${MAX_ENTITIES} nodes and instances.`,
    'Split it.',
    'model-too-large',
  );
}

export function matrixOf({ position, rotation, scale }: Pose): Mat4 {
  return Mat4.compose(position, rotation, scale);
}

const [NO_MOVE, NO_TURN, NO_SCALE] = [
  [0, 0, 0],
  [0, 0, 0, 1],
  [1, 1, 1],
];

function readPose(node: Field): Pose {
  const pose = poseOf(
    node.get('translation').numbers(NO_MOVE),
    node.get('rotation').numbers(NO_TURN),
    node.get('scale').numbers(NO_SCALE),
  );
  const matrix = node.get('matrix');
  if (matrix.exists)
    Mat4.decompose(Mat4.copy(matrix.numbers([...Mat4.create()])), pose.position, pose.rotation, pose.scale);
  return pose;
}

function poseOf(position: ArrayLike<number>, rotation: ArrayLike<number>, scale: ArrayLike<number>): Pose {
  const vector = (values: ArrayLike<number>): Vec3 => Vec3.create(values[0], values[1], values[2]);
  return {
    position: vector(position),
    rotation: Quat.normalize({ ...vector(rotation), w: rotation[3]! }),
    scale: vector(scale),
  };
}
