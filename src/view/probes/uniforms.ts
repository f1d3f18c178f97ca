import type { BakedBox } from '../../core/formats/index.ts';
import { Mat4, Vec3 } from '../../core/math/index.ts';
import { Frustum } from '../../core/spatial/index.ts';
import type { Sight } from '../cameras/index.ts';
import { sideOf, startsOf, type Atlas } from './atlas.ts';
import type { Zone, Zones } from './zones.ts';

/** As zones.wesl has them. */
export const MOST_VOLUMES = 8;
export const MOST_REFLECTIONS = 16;
const ZONE_FLOATS = 24;
export const UNIFORM_FLOATS: number = 4 + ZONE_FLOATS * (MOST_VOLUMES + MOST_REFLECTIONS);
/** In metres. It keeps a surface that lies on a side of the box from flickering in and out. */
const LEAST_FADE = 0.01;
const AXES = [
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 1, z: 0 },
  { x: 0, y: 0, z: 1 },
] as const;

const toClip = /* @__PURE__ */ Mat4.create();
const frustum = /* @__PURE__ */ Frustum.create();
const [fromEye, axis] = [/* @__PURE__ */ Vec3.create(), /* @__PURE__ */ Vec3.create()];
const ball = { x: 0, y: 0, z: 0, radius: 0 };
const chosen: Zone[] = [];

/** Fills in the `Probes` of zones.wesl with at most so many of each kind. */
export function packZones(
  values: Float32Array,
  zones: Zones,
  sight: Sight,
  most: { readonly volumes: number; readonly reflections: number },
): void {
  const atlas = zones.atlas!;
  Frustum.fromMatrix(Mat4.multiply(sight.projection, sight.view, toClip), frustum);
  let at = 4;
  const put = (x: number, y: number, z: number, w: number): void => {
    values[at++] = x;
    values[at++] = y;
    values[at++] = z;
    values[at++] = w;
  };
  const putBox = ({ box: { size }, middle, rotation, fade }: Zone): void => {
    Vec3.subtract(middle, sight.eye, fromEye);
    for (const own of AXES) {
      Vec3.rotate(own, rotation, axis);
      put(axis.x, axis.y, axis.z, -Vec3.dot(axis, fromEye));
    }
    put(size[0] / 2, size[1] / 2, size[2] / 2, 1 / Math.max(fade, LEAST_FADE));
  };

  for (const zone of nearest(zones.volumes, most.volumes, sight, atlas)) {
    const { counts, steps } = zone.box;
    putBox(zone);
    put(counts[0] - 1, counts[1] - 1, counts[2] - 1, zone.intensity);
    put(...startsOf(zone.box, atlas.spots.get(zone.box)!), steps, 0);
  }
  values[0] = chosen.length;
  at = 4 + ZONE_FLOATS * MOST_VOLUMES;
  for (const zone of nearest(zones.reflections, most.reflections, sight, atlas)) {
    const { offset, brightness } = zone.box;
    const { x, y } = atlas.spots.get(zone.box)!;
    putBox(zone);
    put(-offset[0], -offset[1], -offset[2], zone.intensity);
    put(x, y, sideOf(zone.box) * (zone.projects ? 1 : -1), brightness * zone.intensity);
  }
  values[1] = chosen.length;
}

/** Those in sight that are nearest the eye, with the smallest first, as that one lights what several hold. */
function nearest<Box extends BakedBox>(
  zones: readonly Zone<Box>[],
  most: number,
  { eye }: Sight,
  atlas: Atlas,
): readonly Zone<Box>[] {
  chosen.length = 0;
  for (const zone of zones) {
    ball.radius = Math.hypot(...zone.box.size) / 2 + zone.fade;
    zone.distance = Vec3.length(Vec3.subtract(zone.middle, eye, ball)) - ball.radius;
    if (atlas.spots.has(zone.box) && Frustum.overlapsSphere(frustum, ball)) chosen.push(zone);
  }
  if (chosen.length > most) chosen.sort((one, other) => one.distance - other.distance).length = most;
  return chosen.sort(bySize) as Zone<Box>[];
}

/** Ties go by name, so that the order doesn't change as the eye moves. */
function bySize({ box: one }: Zone, { box: other }: Zone): number {
  const bulkOf = ({ size }: BakedBox): number => size[0] * size[1] * size[2];
  return bulkOf(one) - bulkOf(other) || (one.id < other.id ? -1 : 1);
}
