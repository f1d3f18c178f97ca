import { describeEntity } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { cos, Mat2d, sin, TAU, Vec2 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Polygon } from '../../core/spatial/index.ts';
import type { Geometry2 } from './components.ts';

/**
 * A collider's shape under a transform. Unless it is a chain, it is all within `radius` of a point, a segment or an
 * anticlockwise convex polygon.
 */
export interface Outline {
  readonly points: Vec2[];
  readonly radius: number;
  /** A closed chain ends with its first point again. */
  readonly chain: boolean;
}

export const MAX_CORNERS = 64;
/** Of the polygon that stands for a circle that is stretched. It is within 0.5% of the ellipse. */
const ROUND_CORNERS = 32;
const ONE = { x: 1, y: 1 };

/** Checks a shape and places it. `owner` is the collider that an error names; a query has none. */
export function outlineOf(geometry: Geometry2, matrix: Readonly<Mat2d>, owner?: Entity): Outline {
  const refuse = (problem: string, remedy: string): never => refuseShape(owner, problem, remedy);
  const placed = Mat2d.multiply(matrix, Mat2d.compose(geometry.offset, geometry.rotation, ONE));
  const { a, b, c, d, tx, ty } = placed;
  const determinant = a * d - b * c;
  if (!Number.isFinite(determinant + tx + ty))
    refuse('has a position, rotation or scale that is not finite', 'Look for a division by zero.');
  if (determinant === 0) refuse('is scaled to nothing', 'Remove the collider, or make the entity inactive.');

  const chain = geometry.shape === 'chain';
  let points = cornersOf(geometry, refuse);
  let radius = geometry.shape === 'circle' || geometry.shape === 'capsule' ? geometry.radius : 0;
  const squared = a * a + b * b;
  if (radius > 0 && Math.abs(squared - c * c - d * d) + Math.abs(a * c + b * d) > 1e-9 * squared) {
    points = rounded(points, radius);
    radius = 0;
  }
  points = points.map(({ x, y }) => ({ x: a * x + c * y + tx, y: b * x + d * y + ty }));
  if (determinant < 0 && !chain) points.reverse();
  return { points, radius: radius * Math.sqrt(squared), chain };
}

export function refuseShape(owner: Entity | undefined, problem: string, remedy: string): never {
  const who = owner === undefined ? "A query's shape" : `The collider of entity ${describeEntity(owner)}`;
  return fail('collider-invalid', `${who} ${problem}.`, remedy);
}

function cornersOf(geometry: Geometry2, refuse: (problem: string, remedy: string) => never): Vec2[] {
  const half = (name: 'width' | 'height' | 'radius'): number => {
    const size = geometry[name];
    if (!(size > 0 && size < Infinity)) refuse(`has a ${name} of ${size}`, 'Give a finite size above 0.');
    return size / 2;
  };
  const { shape } = geometry;
  if (shape === 'box') {
    const [x, y] = [half('width'), half('height')];
    return [Vec2.create(-x, -y), Vec2.create(x, -y), Vec2.create(x, y), Vec2.create(-x, y)];
  }
  if (shape === 'circle' || shape === 'capsule') {
    const radius = 2 * half('radius');
    const y = shape === 'circle' ? 0 : half('height') - radius;
    if (y < 0) refuse('is a capsule that is lower than it is wide', 'Give a height of at least twice the radius.');
    return y > 0 ? [Vec2.create(0, -y), Vec2.create(0, y)] : [Vec2.create()];
  }

  if (!geometry.points.every(({ x, y }) => Number.isFinite(x + y)))
    refuse('has a point that is not finite', 'Look for a division by zero.');
  const points: Vec2[] = geometry.points.filter((point, i, all) => i === 0 || !same(point, all[i - 1]!));
  if (shape === 'chain') {
    if (points.length < 2) refuse('is a chain of no length', 'Give at least two different points.');
    return geometry.closed && !same(points[0]!, points.at(-1)!) ? [...points, points[0]!] : points;
  }
  if (points.length > 1 && same(points[0]!, points.at(-1)!)) points.pop();
  if (points.length > MAX_CORNERS)
    refuse(`is a polygon with ${points.length} corners`, `Keep to ${MAX_CORNERS}, or use a closed chain.`);
  const area = Polygon.signedArea(points);
  if (area === 0) refuse('is a polygon with no area', 'Give at least three points that are not in a line.');
  if (area < 0) points.reverse();
  if (!enclosesItself(points, 1e-9 * Math.abs(area)))
    refuse('is a polygon that is not convex', 'Use a closed chain, or a child for each convex part.');
  return points;
}

function same(a: Readonly<Vec2>, b: Readonly<Vec2>): boolean {
  return a.x === b.x && a.y === b.y;
}

/** Stricter than turning one way at each corner, which a five-pointed star does too. */
function enclosesItself(points: readonly Vec2[], tolerance: number): boolean {
  return points.every((from, i) => {
    const to = points[(i + 1) % points.length]!;
    return points.every(({ x, y }) => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) >= -tolerance);
  });
}

/** The corners around a circle's centre, or around an upright capsule's lower and upper one. */
function rounded(centers: readonly Vec2[], radius: number): Vec2[] {
  const corners: Vec2[] = [];
  const perHalf = ROUND_CORNERS / 2;
  [centers.at(-1)!, centers[0]!].forEach(({ y }, side) => {
    for (let i = 0; i < perHalf + centers.length - 1; i++) {
      const angle = (TAU * (side * perHalf + i)) / ROUND_CORNERS;
      corners.push({ x: radius * cos(angle), y: y + radius * sin(angle) });
    }
  });
  return corners;
}
