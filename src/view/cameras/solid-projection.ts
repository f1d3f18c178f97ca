import { Mat4, Vec2, Vec3, Vec4 } from '../../core/math/index.ts';
import type { Ray3 } from '../../core/spatial/index.ts';
import { covers, type Area, type ScreenLayout } from './screen.ts';
import type { Sight, Viewpoint } from './viewpoint.ts';

export const POINTER_PLANES = ['xz', 'xy'] as const;

/** The plane through the origin on which a `pointer` action lands. The action's x and y are these two axes. */
export type PointerPlane = (typeof POINTER_PLANES)[number];

/** Where a point of the world is seen, in CSS pixels. Behind the eye, `x` and `y` still lie on its side of the centre. */
export interface ScreenPoint extends Vec2 {
  /** In metres in front of the eye, and negative behind it. */
  depth: number;
  /** Whether it lies within the viewport, and between `near` and `far`. Something may still hide it. */
  isInSight: boolean;
}

/** How far along its ray a pointer goes in search of the plane, in metres. */
const POINTER_REACH = 1e6;

/** Maps space onto an area of the canvas. */
export class SolidProjection {
  readonly screen: ScreenLayout;
  readonly area: Area;
  readonly viewpoint: Viewpoint;
  readonly #plane: PointerPlane;

  constructor(screen: ScreenLayout, viewpoint: Viewpoint, plane: PointerPlane) {
    this.screen = screen;
    this.area = viewpoint.area;
    this.viewpoint = viewpoint;
    this.#plane = plane;
  }

  /** From CSS pixels. */
  covers(x: number, y: number): boolean {
    return covers(this, x, y);
  }

  /** From CSS pixels. It starts at the eye, or in an orthographic view beside it. */
  ray(x: number, y: number): Ray3 {
    const { screen, area } = this;
    const { eye, view, projection, isOrthographic } = this.viewpoint;
    const right = (((x * screen.densityX - area.left) / area.width) * 2 - 1) / projection[0]!;
    const up = (1 - ((y * screen.densityY - area.top) / area.height) * 2) / projection[5]!;
    const toWorld = Mat4.transpose(view);
    const aside = Mat4.transformVector(toWorld, { x: right, y: up, z: 0 });
    const ahead = Mat4.transformVector(toWorld, { x: 0, y: 0, z: -1 });
    return isOrthographic
      ? { origin: Vec3.add(eye, aside), direction: ahead }
      : { origin: Vec3.copy(eye), direction: Vec3.normalize(Vec3.add(ahead, aside)) };
  }

  /** Where a point in CSS pixels meets the pointer's plane. One above the horizon lands far off in its direction. */
  toWorld(x: number, y: number, out: Vec2): Vec2 {
    const { origin, direction } = this.ray(x, y);
    const [across, second] = this.#plane === 'xz' ? (['y', 'z'] as const) : (['z', 'y'] as const);
    const hit = -origin[across] / direction[across];
    const distance = hit >= 0 && hit < POINTER_REACH ? hit : POINTER_REACH;
    return Vec2.set(out, origin.x + direction.x * distance, origin[second] + direction[second] * distance);
  }

  toScreen(point: Readonly<Vec3>): ScreenPoint {
    const { screen, area, viewpoint } = this;
    const clip = toEyeSpace(viewpoint, point, Vec4.create());
    const depth = -clip.z;
    Mat4.transformVec4(viewpoint.projection, clip, clip);
    const w = Math.max(Math.abs(clip.w), 1e-12);
    const [x, y] = [clip.x / w, clip.y / w];
    return {
      x: (area.left + ((x + 1) / 2) * area.width) / screen.densityX,
      y: (area.top + ((1 - y) / 2) * area.height) / screen.densityY,
      depth,
      isInSight: depth >= viewpoint.near && depth <= viewpoint.far && Math.abs(x) <= 1 && Math.abs(y) <= 1,
    };
  }
}

/** Ready for the sight's projection. */
export function toEyeSpace({ eye, view }: Sight, point: Readonly<Vec3>, out: Vec4): Vec4 {
  Vec4.set(out, point.x - eye.x, point.y - eye.y, point.z - eye.z, 1);
  return Mat4.transformVec4(view, out, out);
}
