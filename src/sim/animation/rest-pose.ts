import type { ModelData } from '../../core/formats/index.ts';
import type { Quat, Vec3 } from '../../core/math/index.ts';

/** Shaped as a `Transform3` is. */
export interface NodePose extends Vec3 {
  rotation: Quat;
  scale: Vec3;
}

const poses = /* @__PURE__ */ new WeakMap<ModelData, Map<unknown, NodePose>>();

export function createPose(given: Partial<NodePose> = {}): NodePose {
  const { x = 0, y = 0, z = 0, rotation, scale } = given;
  return {
    x,
    y,
    z,
    rotation: { x: 0, y: 0, z: 0, w: 1, ...rotation },
    scale: { x: 1, y: 1, z: 1, ...scale },
  };
}

/** A node's pose as the model's file has it, if the prefab has that node. */
export function restPoseOf(data: ModelData, node: number): Readonly<NodePose> | undefined {
  let byId = poses.get(data);
  if (!byId) {
    byId = new Map(data.entities.map(({ id, Transform3 }) => [id, createPose(Transform3 as {})]));
    poses.set(data, byId);
  }
  return byId.get(`n${node}`);
}
