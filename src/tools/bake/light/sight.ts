import { Mat4, Vec3 } from '../../../core/math/index.ts';
import { RayCaster, SEEN, type RayScene } from '../../../core/rays/index.ts';
import { cellOf, gridPlaceOf, gridToWorld, type VolumePlan } from './plans.ts';

const ALL_CORNERS = 255;
/** In steps. Within this, a point counts as lying on a surface. */
const MARGIN = 0.01;

export interface Cell {
  /** The one at its least corner. */
  readonly probe: number;
  /** Where its probes have settled. */
  readonly corners: readonly (Vec3 | undefined)[];
}

/** Whether a mesh lies between two points, or within `beyond` metres past the second. */
export function isHidden(caster: RayCaster, from: Vec3, to: Vec3, beyond: number): boolean {
  const x = to.x - from.x;
  const y = to.y - from.y;
  const z = to.z - from.z;
  const length = Math.sqrt(x * x + y * y + z * z);
  if (length + beyond <= 0) return false;
  return caster.blocked(from.x, from.y, from.z, x / length, y / length, z / length, length + beyond, SEEN);
}

/** For each cell, its brick as a `BakedVolume` has it, or nothing if all of the cell sees all its probes. */
export function bricksOf(
  scene: RayScene,
  plan: VolumePlan,
  cells: readonly Cell[],
): (Uint8Array | undefined)[] {
  const caster = new RayCaster(scene);
  const toWorld = gridToWorld(plan);
  const { steps } = plan;
  const side = steps + 1;
  const cell = cellOf(plan);
  const margin = (MARGIN * Math.min(cell.x, cell.y, cell.z)) / steps;
  const places = Array.from({ length: side ** 3 }, (_, point) =>
    Vec3.create(point % side, Math.floor(point / side) % side, Math.floor(point / side ** 2)),
  );
  // Whatever hides a probe from a point in the cell also hides it from the cell's side behind that point.
  const rim = places.flatMap(({ x, y, z }, point) => {
    const isCoarse = [x, y, z].every((part) => part % 2 === 0 || part === steps);
    return isCoarse && [x, y, z].some((part) => part % steps === 0) ? point : [];
  });
  const neighbours = places.map((place, point) =>
    [place.x, place.y, place.z].flatMap((part, axis) => [
      ...(part > 0 ? [point - side ** axis] : []),
      ...(part < steps ? [point + side ** axis] : []),
    ]),
  );
  const [here, there] = [Vec3.create(), Vec3.create()];

  return cells.map(({ probe, corners }) => {
    const least = gridPlaceOf(plan, probe);
    const pointAt = (point: number, out: Vec3): Vec3 =>
      Mat4.transformPoint(toWorld, Vec3.addScaled(least, places[point]!, 1 / steps, out), out);
    const seenFrom = (point: number): number => {
      pointAt(point, here);
      let seen = 0;
      for (let corner = 0; corner < 8; corner++)
        if (corners[corner] && !isHidden(caster, corners[corner]!, here, -margin)) seen |= 1 << corner;
      return seen;
    };
    if (rim.every((point) => seenFrom(point) === ALL_CORNERS)) return undefined;

    const brick = Uint8Array.from(places, (_, point) => seenFrom(point));
    // A nook that sees no probe takes those of the nearest point that it can reach. Solids and shut rooms stay empty.
    const reached = places.flatMap((_, point) => (brick[point] ? point : []));
    for (const point of reached)
      for (const next of neighbours[point]!) {
        if (brick[next] || isHidden(caster, pointAt(next, here), pointAt(point, there), margin)) continue;
        brick[next] = brick[point]!;
        reached.push(next);
      }
    return brick;
  });
}
