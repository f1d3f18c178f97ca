import type { ModelMesh, ModelPrimitive, ModelSkin } from '../../../../core/formats/index.ts';
import { Mat4, Vec3 } from '../../../../core/math/index.ts';
import type { SceneNode } from './nodes.ts';

/** A mesh's triangles, with no morphs. */
export interface RestShape {
  readonly points: Vec3[];
  readonly indices: number[];
  /** Of a skinned one: the node that moves each point the most. */
  readonly owners: SceneNode[];
}

const FULL_WEIGHT = 65535;

/** In the mesh's own space, or with a skin in the model's, where its joints put it at rest. */
export function restShapeOf(
  mesh: ModelMesh,
  skin: ModelSkin | undefined,
  nodes: readonly SceneNode[],
): RestShape {
  const shape: RestShape = { points: [], indices: [], owners: [] };
  const joints = skin?.joints.map((joint) => nodes[joint]!) ?? [];
  const matrices = joints.map(({ world }, nth) =>
    Mat4.multiply(world, Mat4.copy(skin!.inverseBindMatrices.subarray(nth * 16))),
  );
  for (const primitive of mesh.primitives) {
    if (primitive.topology !== 'triangle-list') continue;
    const { vertices, vertexCount, stride, indices, indexCount } = primitive;
    for (let nth = 0; nth < indexCount; nth++) shape.indices.push(shape.points.length + indices[nth]!);
    const view = new DataView(vertices.buffer, vertices.byteOffset, vertices.length);
    const [positionAt, jointsAt, weightsAt] = offsetsOf(primitive);
    for (let at = 0; at < vertexCount * stride; at += stride) {
      const bound = Vec3.create(...[0, 4, 8].map((part) => view.getFloat32(at + positionAt! + part, true)));
      const word = (offset: number, nth: number): number => view.getUint16(at + offset + 2 * nth, true);
      const isSkinned = skin && jointsAt !== undefined;
      const point = isSkinned ? Vec3.create() : bound;
      for (let nth = 0; isSkinned && nth < 4; nth++) {
        const weight = word(weightsAt!, nth) / FULL_WEIGHT;
        if (weight > 0)
          Vec3.addScaled(point, Mat4.transformPoint(matrices[word(jointsAt, nth)]!, bound), weight, point);
      }
      shape.points.push(point);
      if (skin) shape.owners.push(joints[isSkinned ? word(jointsAt, 0) : 0]!);
    }
  }
  return shape;
}

function offsetsOf({ attributes }: ModelPrimitive): (number | undefined)[] {
  return ['position', 'joints', 'weights'].map(
    (wanted) => attributes.find(({ name }) => name === wanted)?.offset,
  );
}
