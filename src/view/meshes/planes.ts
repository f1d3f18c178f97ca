import { Mat4, Vec3 } from '../../core/math/index.ts';
import { Frustum, type Box3 } from '../../core/spatial/index.ts';
import type { Sight } from '../cameras/index.ts';

const frustum = /* @__PURE__ */ Frustum.create();

/** A sight as culling needs it. Positions are relative to the renderer's origin. */
export class Planes {
  /** From positions relative to the eye. */
  readonly toClip: Mat4 = Mat4.create();
  readonly eye: Vec3 = Vec3.create();
  /** Toward an orthographic eye, and otherwise zero. */
  readonly backward: Vec3 = Vec3.create();
  isOrthographic = false;
  /** Four for each plane, facing inward. */
  readonly numbers: Float64Array = new Float64Array(24);
  length = 0;

  aim({ eye, view, projection }: Sight, origin: Readonly<Vec3>): this {
    const flat = Number((this.isOrthographic = projection[11] === 0));
    Mat4.multiply(projection, view, this.toClip);
    Vec3.subtract(eye, origin, this.eye);
    Vec3.set(this.backward, view[2]! * flat, view[6]! * flat, view[10]! * flat);
    return this;
  }

  /** Given a box that holds all that will be tested, it leaves out the planes that don't cut it. */
  find(extent?: Box3): this {
    const { numbers } = this;
    let at = 0;
    for (const { normal, offset } of Frustum.fromMatrix(this.toClip, frustum)) {
      const { x, y, z } = normal;
      const limit = offset + Vec3.dot(normal, this.eye);
      if (extent) {
        const { min, max } = extent;
        if (x * (x > 0 ? min : max).x + y * (y > 0 ? min : max).y + z * (z > 0 ? min : max).z >= limit)
          continue;
      }
      numbers[at++] = x;
      numbers[at++] = y;
      numbers[at++] = z;
      numbers[at++] = limit;
    }
    this.length = at;
    return this;
  }
}

/** Whether no plane rules out the sphere that starts at `at`. NaN rules out anything. */
export function isWithin(planes: Float64Array, length: number, spheres: Float32Array, at: number): boolean {
  const x = spheres[at]!;
  const y = spheres[at + 1]!;
  const z = spheres[at + 2]!;
  const radius = spheres[at + 3]!;
  for (let i = 0; i < length; i += 4)
    if (!(planes[i]! * x + planes[i + 1]! * y + planes[i + 2]! * z + radius >= planes[i + 3]!)) return false;
  return true;
}
