// The geometry of the move, rotate and scale gizmos: where their handles are, and what dragging one means.

import { radians, Vec2, Vec3, wrapAngle } from '../../../../core/math/index.ts';
import { Polygon, Segment } from '../../../../core/spatial/index.ts';
import { finestStep, roundTo, type Change } from './changes.ts';
import { circleOf } from './pen.ts';
import { meet, type Axes, type DeepSight } from './sight.ts';

export type Manner = Change['kind'];

/** Where a gizmo stands. */
export interface Stand {
  readonly origin: Vec3;
  readonly axes: Axes;
}

export interface Grip {
  /** `plane` lies across its axis. `centre` has none, and goes by the screen. */
  readonly shape: 'axis' | 'plane' | 'ring' | 'centre';
  /** 0, 1 or 2, or −1 for the screen's. */
  readonly axis: number;
  /** In the world. */
  readonly points: readonly Vec3[];
}

export interface Steps {
  /** In the world's units. */
  readonly move: number;
  /** In degrees. */
  readonly rotate: number;
  readonly scale: number;
}

/** Follows a pointer. Without steps it doesn't snap. It gives undefined while the pointer says nothing, as above the horizon. */
export type Follower = (screen: Readonly<Vec2>, steps?: Steps) => Change | undefined;

/** In pixels. */
export const [ARM, CENTRE_RADIUS, REACH] = [86, 8, 7];
/** The cosine beyond which an axis points at the eye, and that within which a plane is edge on. */
const [END_ON, EDGE_ON] = [0.985, 0.2];
const PLANE_SPAN = [0.24, 0.46] as const;
const LEAST_FACTOR = 0.01;

export const CENTRE: Grip = { shape: 'centre', axis: -1, points: [] };

/** Those that can be used from here, at the same size on the screen however far off they are. */
export function gripsOf(manner: Manner, { origin, axes }: Stand, sight: DeepSight): Grip[] {
  if (sight.clearance(origin) <= 0) return [];
  const arm = ARM * sight.unitsPerPixel(origin);
  const toEye = sight.toEye(origin);
  const facings = axes.map((axis) => Vec3.dot(axis, toEye));
  const isFlat = sight.dimensions === '2d';
  if (manner === 'rotate') {
    const ring = (axis: number): Grip => {
      const whole = circleOf(origin, arm * 0.9, axes[axis]);
      const points = Math.abs(facings[axis]!) > END_ON ? whole : nearHalf(whole, origin, toEye);
      return { shape: 'ring', axis, points };
    };
    if (isFlat) return [ring(2)];
    return [...[0, 1, 2].map(ring), { shape: 'ring', axis: -1, points: circleOf(origin, arm * 1.1, toEye) }];
  }
  const grips: Grip[] = [{ ...CENTRE, points: [origin] }];
  axes.forEach((_, axis) => {
    if (isFlat || Math.abs(facings[axis]!) < EDGE_ON) return;
    // Each lies in the quarter that is nearest the eye, where the others don't cover it.
    const [first, second] = [1, 2].map((next) => {
      const other = (axis + next) % 3;
      return Vec3.scale(axes[other]!, facings[other]! < -1e-6 ? -arm : arm);
    });
    const corner = (bits: number): Vec3 =>
      Vec3.addScaled(Vec3.addScaled(origin, first!, PLANE_SPAN[bits & 1]!), second!, PLANE_SPAN[bits >> 1]!);
    grips.push({ shape: 'plane', axis, points: [0, 1, 3, 2].map(corner) });
  });
  axes.forEach((along, axis) => {
    if (Math.abs(facings[axis]!) > END_ON) return;
    const points = [0.14, 1].map((part) => Vec3.addScaled(origin, along, arm * part));
    grips.push({ shape: 'axis', axis, points });
  });
  return grips;
}

/** The index of the grip under a point of the screen, or −1. */
export function gripAt(grips: readonly Grip[], sight: DeepSight, screen: Readonly<Vec2>): number {
  const misses = grips.map(({ shape, points }) => {
    const corners = points.flatMap((point) => sight.toScreen(point) ?? []);
    if (corners.length < points.length) return Infinity;
    if (shape === 'centre') return Vec2.distance(corners[0]!, screen) <= CENTRE_RADIUS + 2 ? -1 : Infinity;
    if (shape === 'plane') return Polygon.contains(corners, screen) ? REACH / 2 : Infinity;
    return Math.min(...corners.slice(1).map((to, i) => Segment.distance({ from: corners[i]!, to }, screen)));
  });
  const least = Math.min(...misses);
  return least <= REACH ? misses.indexOf(least) : -1;
}

/** For a drag that starts on a grip at `start`. Its changes have no pivot. */
export function followerOf(
  manner: Manner,
  grip: Grip,
  stand: Stand,
  sight: DeepSight,
  start: Readonly<Vec2>,
): Follower {
  return { move: mover, rotate: turner, scale: scaler }[manner](grip, stand, sight, start);
}

function mover(
  { shape, axis }: Grip,
  { origin, axes }: Stand,
  sight: DeepSight,
  start: Readonly<Vec2>,
): Follower {
  const free = shape === 'axis' ? [axes[axis]!] : axes.filter((_, other) => other !== axis);
  const normal = shape === 'axis' ? across(axes[axis]!, sight.toEye(origin)) : (axes[axis] ?? sight.axes[2]);
  const from = meet(sight.ray(start), origin, normal);
  const finest = finestStep(sight.unitsPerPixel(origin));
  return (screen, steps) => {
    const to = meet(sight.ray(screen), origin, normal);
    if (!from || !to) return undefined;
    const by = Vec3.create();
    for (const along of free) {
      const distance = Vec3.dot(Vec3.subtract(to, from), along);
      if (Math.abs(Vec3.dot(along, normal)) > 1 - 1e-9) continue;
      // Along one of the world's own axes it lands on the grid. Along any other it goes by whole steps.
      const isSquare = Math.max(Math.abs(along.x), Math.abs(along.y), Math.abs(along.z)) > 1 - 1e-9;
      const offset = steps && isSquare ? Vec3.dot(origin, along) : 0;
      Vec3.addScaled(by, along, roundTo(offset + distance, steps?.move ?? finest) - offset, by);
    }
    return { kind: 'move', by };
  };
}

function turner(grip: Grip, { origin, axes }: Stand, sight: DeepSight, start: Readonly<Vec2>): Follower {
  const toEye = sight.toEye(origin);
  const axis = axes[grip.axis] ?? toEye;
  const from = Math.abs(Vec3.dot(axis, toEye)) > EDGE_ON && meet(sight.ray(start), origin, axis);
  // A ring that is edge on is rolled like a wheel, by its near side.
  const ahead = Vec3.addScaled(origin, Vec3.cross(axis, toEye), sight.unitsPerPixel(origin));
  const tangent = Vec2.direction(sight.toScreen(origin)!, sight.toScreen(ahead)!);
  let total = 0;
  return (screen, steps) => {
    if (from) {
      const to = meet(sight.ray(screen), origin, axis);
      if (!to) return undefined;
      const [first, second] = [Vec3.subtract(from, origin), Vec3.subtract(to, origin)];
      const angle = Math.atan2(Vec3.dot(Vec3.cross(first, second), axis), Vec3.dot(first, second));
      // Whole turns are counted.
      total += wrapAngle(angle - total);
    } else total = Vec2.dot(Vec2.subtract(screen, start), tangent) / ARM;
    return { kind: 'rotate', axis, angle: radians(roundTo(total / radians(1), steps?.rotate ?? 0.1)) };
  };
}

function scaler(
  { shape, axis }: Grip,
  { origin, axes }: Stand,
  sight: DeepSight,
  start: Readonly<Vec2>,
): Follower {
  const centre = sight.toScreen(origin)!;
  const arm = Vec2.subtract(start, centre);
  const grows = (other: number): boolean =>
    (other < 2 || sight.dimensions === '3d') && (shape === 'axis' ? other === axis : other !== axis);
  return (screen, steps) => {
    const wanted =
      shape === 'centre'
        ? Math.exp((screen.x - start.x + start.y - screen.y) / (2 * ARM))
        : Vec2.dot(Vec2.subtract(screen, centre), arm) / Vec2.lengthSquared(arm);
    // Nothing could be scaled back from zero.
    const factor = roundTo(wanted, steps?.scale ?? LEAST_FACTOR) || (steps?.scale ?? LEAST_FACTOR);
    const factors = Vec3.create(...[0, 1, 2].map((other) => (grows(other) ? factor : 1)));
    return { kind: 'scale', axes, factors };
  };
}

/** The normal of the plane that holds a line and best faces the eye. */
export function across(line: Readonly<Vec3>, toEye: Readonly<Vec3>): Vec3 {
  return Vec3.normalize(Vec3.subtract(toEye, Vec3.project(toEye, line)));
}

/** The far half of a ring would only confuse the near halves of the others. */
function nearHalf(circle: readonly Vec3[], centre: Vec3, toEye: Vec3): Vec3[] {
  const corners = circle.slice(1);
  const heights = corners.map((corner) => Vec3.dot(Vec3.subtract(corner, centre), toEye));
  const { length } = corners;
  const first = heights.indexOf(Math.max(...heights)) + length - length / 4;
  return Array.from({ length: length / 2 + 1 }, (_, nth) => corners[(first + nth) % length]!);
}
