import { clamp, Vec3 } from '../../core/math/index.ts';
import { Box3, Ray3, Sphere } from '../../core/spatial/index.ts';
import { stepUp, type ShadowSettings } from './settings.ts';
import { sphereRoundCone, type ViewVolume } from './volumes.ts';

/** What one of the sun's maps serves. */
export interface Cascade {
  /** Round the points that read it. Without one it holds every caster, and serves any point. */
  readonly sphere: Sphere | undefined;
  /** How far from the eye it ends, and the length over which it gives way to the one before it in the list. */
  readonly reach: number;
  readonly blend: number;
}

/** In metres, where the settings give no distance. */
const USUAL_DISTANCE = 200;
/** Finite, for the shader's sake. */
const NO_END = 1e30;
/** Of one cascade's reach to the next one's, by how many there may be. */
const RATIOS = [2, 2, 6, 4, 3];
/** As a share of the reach. */
const BLEND = 0.15;
/** One map of everything never follows the camera, which is worth texels this much larger. */
const WHOLE_ALLOWANCE = 1.25;
/** In radians. A lens that zooms changes the size of texels only in such steps. */
const ANGLE_STEP = 0.05;
/** Little that is in view lies within this many times the near plane's distance. */
const NEAR_PLANES = 10;
const AXES = ['x', 'y', 'z'] as const;

/**
 * The cascades that a view needs, widest first. `whole` is the radius of a map that holds every caster.
 * Each size is one of a few coarse steps, since a shadow's edge shimmers whenever its texels change size.
 */
export function cascadesFor(
  view: ViewVolume,
  receivers: Box3,
  whole: number,
  settings: ShadowSettings,
): Cascade[] {
  return (view.isOrthographic ? slabs : shells)(view, receivers, whole, settings);
}

/** Cascades go by distance and not depth, so turning moves no seam. */
function shells(view: ViewVolume, receivers: Box3, whole: number, settings: ShadowSettings): Cascade[] {
  const { eye, forward } = view;
  const { distance, cascades: most } = settings;
  const { min, max } = receivers;
  const nearest = Vec3.distance(eye, Box3.closestPoint(receivers, eye));
  const furthest = Vec3.length(Vec3.max(Vec3.subtract(eye, min), Vec3.subtract(max, eye)));
  const slope = Math.hypot(view.halfWidth, view.halfHeight);
  const visible = Math.min(furthest, view.far * Math.hypot(1, slope));
  const angle = Math.ceil(Math.atan(slope) / ANGLE_STEP) * ANGLE_STEP;
  const ratio = RATIOS[most]!;
  const finest = Math.max(nearest, NEAR_PLANES * view.near);
  // A camera that stands off needs none of the finest cascades, so they can all reach further.
  const standOff = finest * Math.max(2, ratio ** (most / 2));
  const end = distance || USUAL_DISTANCE * stepUp(Math.max(1, standOff / USUAL_DISTANCE), ratio);
  if (nearest > Math.min(end, visible) || visible === 0) return [];

  const cascades: Cascade[] = [];
  // The steps are the cascades' own, so when the range changes, those that remain stay as they were.
  const first = Math.min(0, Math.ceil(Math.log2(visible / (1 - BLEND) / end) / Math.log2(ratio)));
  for (let step = first; cascades.length < most; step--) {
    const reach = end * ratio ** step;
    if (cascades.length > 0 && reach < finest) break;
    const sphere = sphereRoundCone(eye, forward, angle, reach, Sphere.create());
    if (sphere.radius * WHOLE_ALLOWANCE < whole) cascades.push({ sphere, reach, blend: reach * BLEND });
    else cascades[0] = ending(undefined, distance);
  }
  // Turning may only drop those that it can't see: to choose finer ones in their place would make shadows jump.
  const seen = sightLine(view, receivers);
  while (cascades.length > 1 && cascades[1]!.reach * (1 - BLEND) >= seen) cascades.shift();
  return cascades;
}

/** No less than the distance to the furthest receiver in sight. It is short for a camera that looks down. */
function sightLine(view: ViewVolume, { min, max }: Box3): number {
  const { eye, forward } = view;
  let depth = Infinity;
  for (const axis of AXES) {
    const slowest = Math.abs(forward[axis]) - spreadOn(view, axis);
    const gap = forward[axis] > 0 ? max[axis] - eye[axis] : eye[axis] - min[axis];
    if (slowest > 0) depth = Math.min(depth, gap / slowest);
  }
  return depth * Math.hypot(1, view.halfWidth, view.halfHeight);
}

/** How far a view's corners lie from its middle, along one of the world's axes. */
function spreadOn({ right, up, halfWidth, halfHeight }: ViewVolume, axis: keyof Vec3): number {
  return Math.abs(right[axis]) * halfWidth + Math.abs(up[axis]) * halfHeight;
}

/** An orthographic view wants the same texels everywhere, and several maps only if it is deep. */
function slabs(view: ViewVolume, receivers: Box3, whole: number, settings: ShadowSettings): Cascade[] {
  const { eye, forward, halfWidth, halfHeight, near } = view;
  const { distance, cascades: most } = settings;
  const far = Math.min(view.far, distance || Infinity);
  const pointAt = (depth: number): Vec3 => Vec3.addScaled(eye, forward, depth);
  // The view meets the receivers only where its axis is within this margin of them.
  const margin = Vec3.create(...AXES.map((axis) => spreadOn(view, axis)));
  const box = Box3.create(Vec3.subtract(receivers.min, margin), Vec3.add(receivers.max, margin));
  const start = near + Ray3.castBox({ origin: pointAt(near), direction: forward }, box);
  const end = far - Ray3.castBox({ origin: pointAt(far), direction: Vec3.negate(forward) }, box);
  if (!(start <= end + 1e-6)) return [];

  const diagonal = Math.hypot(halfWidth, halfHeight);
  const count = clamp(Math.ceil((end - start) / (3 * diagonal)), 1, most);
  const thickness = (end - start) / count;
  const radius = stepUp(Math.hypot(diagonal, thickness / 2), Math.SQRT2);
  if (radius * WHOLE_ALLOWANCE >= whole) return [ending(undefined, distance)];
  return Array.from({ length: count }, (_, nth) => {
    const reach = end - nth * thickness;
    const sphere = Sphere.fromCenter(pointAt(reach - thickness / 2), radius);
    // The maps share one grid of texels, so there is no seam to blend.
    return nth === 0 ? ending(sphere, distance) : { sphere, reach, blend: radius * 1e-6 };
  });
}

function ending(sphere: Sphere | undefined, distance: number): Cascade {
  const reach = distance || NO_END;
  return { sphere, reach, blend: reach * BLEND };
}
