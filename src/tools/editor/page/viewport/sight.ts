// Ways of seeing, made from the engine's own projections so that what is drawn over a picture lies exactly on it.

import { Vec2, Vec3 } from '../../../../core/math/index.ts';
import { Plane, Ray3 } from '../../../../core/spatial/index.ts';
import {
  Projection,
  projectionFor,
  SolidProjection,
  viewpointOf,
  type Lens3,
  type ScreenLayout,
  type Shot,
  type Size,
} from '../../../../view/cameras/index.ts';
import type { SolidSide } from '../../../../view/features/index.ts';
import type { Point, ShownGame, Sight } from './api.ts';
import { gridAxisOf, SOLID_HOME, viewOf, type FlatCamera, type SolidCamera } from './camera.ts';
import type { Vantage } from './memory.ts';

export interface DeepSight extends Sight {
  /** The unit vector from a point toward the eye. */
  toEye(at: Point): Vec3;
  /** The screen's right, its up and the way out of it, in the world. */
  readonly axes: Axes;
  /** How far a point lies beyond the near plane. */
  clearance(at: Point): number;
}

export type Axes = readonly [Vec3, Vec3, Vec3];

export const AXIS_NAMES = ['x', 'y', 'z'] as const;
export const AXIS_COLORS = ['#ff5f5a', '#7fd24a', '#4f9dff'] as const;
export const WORLD_AXES: Axes = [Vec3.create(1, 0, 0), Vec3.create(0, 1, 0), Vec3.create(0, 0, 1)];

export function lift({ x, y, z }: Point): Vec3 {
  return Vec3.create(x, y, z);
}

/** Where a ray meets the plane through a point, if it does. */
export function meet(ray: Ray3, point: Readonly<Vec3>, normal: Readonly<Vec3>): Vec3 | undefined {
  const distance = Ray3.castPlane(ray, Plane.fromNormal(normal, point));
  return distance < Infinity ? Ray3.at(ray, distance) : undefined;
}

export function flatProjectionOf(
  camera: FlatCamera,
  screen: ScreenLayout,
  pixelsPerUnit: number,
): Projection {
  const lens = { pixelsPerUnit, zoom: camera.scale / pixelsPerUnit, rotation: 0, snap: false };
  const projection = new Projection(screen, screen, lens);
  projection.moveEye(camera.x, camera.y);
  return projection;
}

export function flatSight(projection: Projection): DeepSight {
  const { screen } = projection;
  const toWorld = ({ x, y }: Readonly<Vec2>): Vec3 => lift(projection.toWorld(x, y, Vec2.create()));
  return {
    dimensions: '2d',
    ...sizeOf(screen),
    axes: WORLD_AXES,
    toScreen: ({ x, y }) => projection.toScreen(x, y, Vec2.create()),
    ray: (point) => ({ origin: { ...toWorld(point), z: 1 }, direction: Vec3.create(0, 0, -1) }),
    toWorld,
    unitsPerPixel: () => screen.densityX / projection.scale,
    toEye: () => WORLD_AXES[2],
    clearance: () => 1,
  };
}

/** Through the first player's largest camera. */
export function sightOfGame(game: ShownGame): DeepSight | undefined {
  const frame = game.frame() as { shots(): Shot[]; solids?: SolidSide } | undefined;
  const solid = frame?.solids?.shots() ?? [];
  if (solid.length > 0) return solidSight(projectionFor(solid, 0));
  return frame && flatSight(projectionFor(frame.shots(), 0));
}

/** The viewport's camera that sees about what a sight does. */
export function vantageOf(sight: DeepSight): Vantage {
  const middle = { x: sight.width / 2, y: sight.height / 2 };
  if (sight.dimensions === '2d') {
    const { x, y } = sight.toWorld(middle);
    return { dimensions: '2d', flat: { x, y, scale: 1 / sight.unitsPerPixel({ x, y }) } };
  }
  const out = sight.axes[2];
  const angles = { yaw: Math.atan2(out.x, out.z), pitch: Math.atan2(out.y, Math.hypot(out.x, out.z)) };
  const target = Ray3.at(sight.ray(middle), SOLID_HOME.distance);
  return { dimensions: '3d', solid: { ...SOLID_HOME, ...angles, target } };
}

export function cameraSight(camera: SolidCamera, screen: ScreenLayout): DeepSight {
  const view = viewOf(camera);
  const projection = new SolidProjection(screen, viewpointOf(view, view as Partial<Lens3>, screen), 'xz');
  return solidSight(projection, gridAxisOf(camera), camera.target);
}

/** A point that misses the grid, or meets it far off, is taken as deep as `focus`. */
function solidSight(
  projection: SolidProjection,
  gridAxis: keyof Vec3 = 'y',
  focus: Readonly<Vec3> = Vec3.create(),
): DeepSight {
  const { screen, area, viewpoint } = projection;
  const { eye, view, near, isOrthographic } = viewpoint;
  const rowOf = (row: number): Vec3 => Vec3.create(view[row], view[row + 4], view[row + 8]);
  const axes: Axes = [rowOf(0), rowOf(1), rowOf(2)];
  const depthOf = (at: Point): number => Vec3.dot(Vec3.subtract(eye, lift(at)), axes[2]);
  const pixel = (2 * screen.densityY) / (viewpoint.projection[5]! * area.height);
  return {
    dimensions: '3d',
    ...sizeOf(screen),
    axes,
    toScreen(point) {
      const { x, y, depth } = projection.toScreen(lift(point));
      return depth > 0 ? { x, y } : undefined;
    },
    ray: ({ x, y }) => projection.ray(x, y),
    toWorld({ x, y }) {
      const ray = projection.ray(x, y);
      const onGrid = meet(ray, Vec3.create(), WORLD_AXES[AXIS_NAMES.indexOf(gridAxis)]!);
      if (onGrid && depthOf(onGrid) < 20 * depthOf(focus)) return { ...onGrid, [gridAxis]: 0 };
      return meet(ray, focus, axes[2]) ?? Ray3.at(ray, 10);
    },
    unitsPerPixel: (at) => (isOrthographic ? pixel : pixel * Math.max(depthOf(at), near)),
    toEye: (at) => (isOrthographic ? axes[2] : Vec3.direction(lift(at), eye)),
    clearance: (at) => depthOf(at) - Math.max(near, 1e-6),
  };
}

/** The canvas's, in CSS pixels. A game's screen may lie between bars. */
function sizeOf({ left, top, width, height, densityX, densityY }: ScreenLayout): Size {
  return { width: (width + 2 * left) / densityX, height: (height + 2 * top) / densityY };
}
