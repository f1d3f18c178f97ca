import { Mat4, Vec3 } from '../../core/math/index.ts';

export type Triangle = readonly [Vec3, Vec3, Vec3];

/** Vertices as x, y and z, and three indices for each triangle, anticlockwise from outside. */
export interface TriangleList {
  readonly positions: ArrayLike<number>;
  /** Empty, the vertices are taken in order. */
  readonly indices: ArrayLike<number>;
}

/** One mesh or collider, where it stands in the world. */
export interface Solid {
  readonly triangles: readonly Triangle[];
  /** Of walking on it. An obstacle's is `Infinity`. */
  readonly cost: number;
}

export function placed({ positions, indices }: TriangleList, matrix: Mat4): Triangle[] {
  const points = Array.from({ length: Math.floor(positions.length / 3) }, (_, i) =>
    Mat4.transformPoint(matrix, Vec3.create(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2])),
  );
  // A mirror turns a triangle inside out.
  const order = Mat4.determinant(matrix) < 0 ? [0, 2, 1] : [0, 1, 2];
  return Array.from(
    { length: Math.floor((indices.length || points.length) / 3) },
    (_, i) =>
      order.map((corner) => points[indices.length > 0 ? indices[3 * i + corner]! : 3 * i + corner]) as never,
  );
}

export function boundsOf(triangles: Iterable<Triangle>): { min: Vec3; max: Vec3 } {
  const min = Vec3.create(Infinity, Infinity, Infinity);
  const max = Vec3.negate(min);
  for (const triangle of triangles) {
    for (const corner of triangle) {
      Vec3.min(min, corner, min);
      Vec3.max(max, corner, max);
    }
  }
  return { min, max };
}
