import { Vec3 } from '../../../core/math/index.ts';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** One of `count` directions that spread evenly over a sphere. `turn` spins them all about Y, in radians. */
export function spreadDirection(index: number, count: number, turn: number, out: Vec3 = Vec3.create()): Vec3 {
  const y = 1 - (2 * index + 1) / count;
  const radius = Math.sqrt(1 - y * y);
  const angle = index * GOLDEN_ANGLE + turn;
  return Vec3.set(out, radius * Math.cos(angle), y, radius * Math.sin(angle));
}

/** The direction at a place in a `BakedReflection`'s level, in texels. A place past an edge is mirrored back. */
export function octahedronDirection(column: number, row: number, side: number, out: Vec3): Vec3 {
  let u = (2 * column) / (side - 1) - 1;
  let v = (2 * row) / (side - 1) - 1;
  if (Math.abs(u) > 1) [u, v] = [2 * Math.sign(u) - u, -v];
  if (Math.abs(v) > 1) [u, v] = [-u, 2 * Math.sign(v) - v];
  const y = 1 - Math.abs(u) - Math.abs(v);
  const fold = Math.max(-y, 0);
  return Vec3.normalize(Vec3.set(out, u - (u < 0 ? -fold : fold), y, v - (v < 0 ? -fold : fold)), out);
}

/** The inverse of `octahedronDirection`. */
export function octahedronPlace(x: number, y: number, z: number, side: number): [number, number] {
  const sum = Math.abs(x) + Math.abs(y) + Math.abs(z);
  const fold = Math.max(-y, 0);
  const place = (part: number): number => (((part + (part < 0 ? -fold : fold)) / sum + 1) / 2) * (side - 1);
  return [place(x), place(z)];
}

/** The texel at a column and a row, which may be past an edge. */
export function octahedronTexel(column: number, row: number, side: number): number {
  const last = side - 1;
  if (column < 0 || column > last)
    return octahedronTexel(column < 0 ? -column : 2 * last - column, last - row, side);
  if (row < 0 || row > last) return octahedronTexel(last - column, row < 0 ? -row : 2 * last - row, side);
  return row * side + column;
}
