// The surface that a bone moves, and the capsule that fits it.

import type { CookedModel } from '../../../../../core/formats/index.ts';
import { clamp, Mat4, PI, Vec3 } from '../../../../../core/math/index.ts';
import type { SceneNode } from '../nodes.ts';
import { restShapeOf } from '../rest-shape.ts';
import type { Scene } from '../scene.ts';

/** A point that stands for some area, so that a finely modelled face doesn't outweigh a plain skull. */
export interface Sample {
  readonly point: Vec3;
  readonly area: number;
}

export interface Capsule {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly radius: number;
}

/** The share of the surface that may lie beyond the radius, and beyond each end, as ears and brims do. */
const [BEYOND_SIDE, BEYOND_END] = [0.3, 0.01];

/** At rest in the model's space. Where there is a skin, meshes that only hang on bones are taken for props. */
export function fleshOf(
  { drawings, nodes }: Scene,
  { meshes, skins }: Pick<CookedModel, 'meshes' | 'skins'>,
): Map<SceneNode, Sample[]> {
  const flesh = new Map<SceneNode, Sample[]>();
  const isSkinned = [...drawings.values()].some(({ skin }) => skin !== undefined);
  for (const [node, { mesh, skin }] of drawings) {
    if (isSkinned && skin === undefined) continue;
    const { points, indices, owners } = restShapeOf(
      meshes[mesh]!,
      isSkinned ? skins[skin!] : undefined,
      nodes,
    );
    if (!isSkinned) for (const point of points) Mat4.transformPoint(node.world, point, point);
    const areas = new Float64Array(points.length);
    for (let at = 0; at < indices.length; at += 3) {
      const corners = indices.slice(at, at + 3);
      const [a, b, c] = corners.map((corner) => points[corner]!) as [Vec3, Vec3, Vec3];
      const area = Vec3.length(Vec3.cross(Vec3.subtract(b, a), Vec3.subtract(c, a))) / 2;
      for (const corner of corners) areas[corner]! += area / 3;
    }
    areas.forEach((area, nth) => {
      const owner = owners[nth] ?? node;
      if (area > 0)
        (flesh.get(owner) ?? flesh.set(owner, []).get(owner)!).push({ point: points[nth]!, area });
    });
  }
  return flesh;
}

/** It lies along the samples' longest way, which for a chest is across the bone. */
export function fitCapsule(samples: readonly Sample[], givenRadius?: number | null): Capsule {
  const total = samples.reduce((sum, { area }) => sum + area, 0);
  const middle = Vec3.create();
  for (const { point, area } of samples) Vec3.addScaled(middle, point, area / total, middle);
  const offsets = samples.map(({ point }) => Vec3.subtract(point, middle));
  const axis = mainAxisOf(offsets.map((offset, nth) => Vec3.scale(offset, Math.sqrt(samples[nth]!.area))));
  const quantile = (measure: (offset: Vec3) => number, share: number): number => {
    const ranked = offsets.map((offset, nth) => [measure(offset), samples[nth]!.area] as const);
    let left = share * total;
    return ranked.sort(([a], [b]) => a - b).find(([, area]) => (left -= area) <= 0)![0];
  };
  const along = (offset: Vec3): number => Vec3.dot(offset, axis);
  const [low, high] = [quantile(along, BEYOND_END), quantile(along, 1 - BEYOND_END)];
  const side = quantile((offset) => Vec3.length(Vec3.cross(offset, axis)), 1 - BEYOND_SIDE);
  const radius = givenRadius ?? Math.max(side, (high - low) / 20);
  const inset = Math.min(radius, (high - low) / 2);
  return {
    from: Vec3.addScaled(middle, axis, low + inset),
    to: Vec3.addScaled(middle, axis, high - inset),
    radius,
  };
}

/** The direction, either way, along which vectors are longest. */
export function mainAxisOf(vectors: readonly Readonly<Vec3>[]): Vec3 {
  const [x, y, z] = [Vec3.create(), Vec3.create(), Vec3.create()];
  for (const vector of vectors) {
    Vec3.addScaled(x, vector, vector.x, x);
    Vec3.addScaled(y, vector, vector.y, y);
    Vec3.addScaled(z, vector, vector.z, z);
  }
  // Multiplying by their covariance turns any direction towards it.
  let axis = Vec3.normalize(Vec3.create(0.53, 0.71, 0.37));
  for (let round = 0; round < 200; round++)
    axis = Vec3.normalize(Vec3.create(Vec3.dot(x, axis), Vec3.dot(y, axis), Vec3.dot(z, axis)));
  return Vec3.lengthSquared(axis) > 0 ? axis : Vec3.create(0, 1, 0);
}

export function lengthOf({ from, to, radius }: Capsule): number {
  return Vec3.distance(from, to) + 2 * radius;
}

export function volumeOf({ from, to, radius }: Capsule): number {
  return PI * radius * radius * (Vec3.distance(from, to) + (4 / 3) * radius);
}

export function overlap(a: Capsule, b: Capsule): boolean {
  const nearest = ({ from, to }: Capsule, point: Vec3): Vec3 => {
    const along = Vec3.subtract(to, from);
    const share = Vec3.dot(Vec3.subtract(point, from), along) / (Vec3.lengthSquared(along) || 1);
    return Vec3.addScaled(from, along, clamp(share, 0, 1));
  };
  // Going from each to the nearest point of the other closes in on the nearest pair.
  let point = Vec3.lerp(a.from, a.to, 0.5);
  for (let round = 0; round < 8; round++) point = nearest(a, nearest(b, point));
  return Vec3.distance(point, nearest(b, point)) < a.radius + b.radius;
}
