// Sizing a volume or a probe to the room that it stands in.

import { Vec3, type Mat4 } from '../../../../core/math/index.ts';
import { RayCaster, type RayScene } from '../../../../core/rays/index.ts';
import { roundTo } from '../viewport/changes.ts';

const AXES = ['x', 'y', 'z'] as const;
/** The slopes of a fan of rays, each way from an axis. */
const SLOPES = [-0.6, -0.3, 0, 0.3, 0.6];
/** Of the rays that meet a face across the axis, this share may be stopped short of the wall by furniture. */
const STOPPED_SHORT = 0.8;
const FINEST = 1e-3;

export interface Room {
  readonly size: Readonly<Vec3>;
  readonly offset: Readonly<Vec3>;
}

/** The box within the walls round an entity, on its own axes. An open side stays where it was. */
export function roomAround(scene: RayScene, matrix: Mat4, { size, offset }: Room): Room {
  const caster = new RayCaster(scene);
  const room = { size: Vec3.create(), offset: Vec3.create() };
  AXES.forEach((axis, nth) => {
    const [least, most] = [-1, 1].map((side) => {
      const distance = wallDistance(caster, matrix, nth, side);
      return distance === undefined ? offset[axis] + (side * size[axis]) / 2 : side * distance;
    }) as [number, number];
    room.size[axis] = Math.max(roundTo(most - least, FINEST), 10 * FINEST);
    room.offset[axis] = roundTo((least + most) / 2, FINEST);
  });
  return room;
}

function wallDistance(caster: RayCaster, matrix: Mat4, axis: number, side: number): number | undefined {
  const [out, across, up] = [0, 1, 2].map((nth) => {
    const column = 4 * ((axis + nth) % 3);
    return Vec3.create(matrix[column], matrix[column + 1], matrix[column + 2]);
  }) as [Vec3, Vec3, Vec3];
  // Each direction goes one unit along the axis, so its distances are measured along that.
  const distances = SLOPES.flatMap((first) =>
    SLOPES.flatMap((second) => {
      const { x, y, z } = Vec3.addScaled(Vec3.addScaled(Vec3.scale(out, side), across, first), up, second);
      if (!caster.nearest(matrix[12]!, matrix[13]!, matrix[14]!, x, y, z)) return [];
      const facing = Math.abs(Vec3.dot(caster.faceNormal(Vec3.create()), Vec3.normalize(out)));
      return facing > Math.SQRT1_2 ? [caster.distance] : [];
    }),
  ).toSorted((a, b) => a - b);
  return distances[Math.floor(distances.length * STOPPED_SHORT)];
}
