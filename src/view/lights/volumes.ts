import { Vec3, type Mat4 } from '../../core/math/index.ts';
import type { Sphere } from '../../core/spatial/index.ts';
import type { Viewpoint } from '../cameras/index.ts';

const offset = /* @__PURE__ */ Vec3.create();

/** All that a viewpoint can see, first-person meshes included, widened to be symmetric. */
export class ViewVolume {
  readonly eye: Vec3 = Vec3.create();
  readonly right: Vec3 = Vec3.create();
  readonly up: Vec3 = Vec3.create();
  readonly forward: Vec3 = Vec3.create();
  isOrthographic = false;
  near = 0;
  far = 0;
  /** In metres: at a depth of 1 m, in a perspective view. */
  halfWidth = 1;
  halfHeight = 1;
  /** To a metre, at the same depth. */
  pixels = 1;

  set(viewpoint: Viewpoint): this {
    const { view, projection, firstPersonProjection, isOrthographic } = viewpoint;
    Vec3.copy(viewpoint.eye, this.eye);
    rowOf(view, 0, this.right);
    rowOf(view, 1, this.up);
    Vec3.negate(rowOf(view, 2, this.forward), this.forward);
    this.isOrthographic = isOrthographic;
    this.near = viewpoint.near;
    this.far = viewpoint.far;
    const shift = isOrthographic ? 12 : 8;
    const half = (m: Mat4, axis: number): number => (1 + Math.abs(m[shift + axis]!)) / Math.abs(m[5 * axis]!);
    this.halfWidth = Math.max(half(projection, 0), half(firstPersonProjection, 0));
    this.halfHeight = Math.max(half(projection, 1), half(firstPersonProjection, 1));
    this.pixels = (Math.abs(projection[5]!) * viewpoint.area.height) / 2;
    return this;
  }

  /** To the right of the eye, above it, and in front of it. */
  locate(point: Readonly<Vec3>, out: Vec3): Vec3 {
    Vec3.subtract(point, this.eye, out);
    return Vec3.set(out, Vec3.dot(out, this.right), Vec3.dot(out, this.up), Vec3.dot(out, this.forward));
  }

  /** It may be true for a sphere just off a corner. */
  sees(sphere: Readonly<Sphere>): boolean {
    const { radius } = sphere;
    const { x, y, z } = this.locate(sphere, offset);
    if (z + radius < Math.min(this.near, 0) || z - radius > this.far) return false;
    return this.#outside(x, z, this.halfWidth) <= radius && this.#outside(y, z, this.halfHeight) <= radius;
  }

  /** The factor by which perspective shrinks what is at a point. */
  shrinkingAt(point: Readonly<Vec3>): number {
    return this.isOrthographic ? 1 : Math.sqrt(Vec3.distanceSquared(point, this.eye));
  }

  #outside(side: number, depth: number, half: number): number {
    if (this.isOrthographic) return Math.abs(side) - half;
    return (Math.abs(side) - half * depth) / Math.sqrt(1 + half * half);
  }
}

export function rowOf(m: Mat4, row: number, out: Vec3): Vec3 {
  return Vec3.set(out, m[row]!, m[row + 4]!, m[row + 8]!);
}

/** The least sphere round the points within `reach` of `apex` and within `angle` of the unit `axis`. */
export function sphereRoundCone(
  apex: Readonly<Vec3>,
  axis: Readonly<Vec3>,
  angle: number,
  reach: number,
  out: Sphere,
): Sphere {
  let along = 0;
  out.radius = reach;
  if (reach < Infinity && angle < Math.PI / 2) {
    const isNarrow = angle < Math.PI / 4;
    along = isNarrow ? reach / (2 * Math.cos(angle)) : reach * Math.cos(angle);
    out.radius = isNarrow ? along : reach * Math.sin(angle);
  }
  out.x = apex.x + axis.x * along;
  out.y = apex.y + axis.y * along;
  out.z = apex.z + axis.z * along;
  return out;
}

/** Writes a `vec4f`. */
export function put(floats: Float32Array, at: number, { x, y, z }: Readonly<Vec3>, w: number): void {
  floats[at] = x;
  floats[at + 1] = y;
  floats[at + 2] = z;
  floats[at + 3] = w;
}
