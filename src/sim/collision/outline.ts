import { describeEntity, type WorldReader } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { cos, Mat2d, sin, TAU, Vec2 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Polygon } from '../../core/spatial/index.ts';
import { Transform2, Transform3 } from '../transform/index.ts';
import type { Geometry2 } from './components.ts';
import { NOISE } from './geometry/tolerance.ts';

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

const MAX_CORNERS = 64;
/** Of the polygon that stands for a circle that is stretched. It is within 0.5% of the ellipse. */
const ROUND_CORNERS = 32;
const ONE = { x: 1, y: 1 };

/** Checks a shape and places it. `owner` is the collider that an error names; a query has none. */
export function outlineOf(geometry: Geometry2, matrix: Readonly<Mat2d>, owner?: Entity): Outline {
  checkMatrix(matrix, owner);
  const { points, radius, chain } = ownOutline(geometry, !isUniform(matrix), owner);
  const placed = points.map((point) => Mat2d.transformPoint(matrix, point));
  if (Mat2d.determinant(matrix) < 0 && !chain) placed.reverse();
  return { points: placed, radius: radius * Math.sqrt(matrix.a * matrix.a + matrix.b * matrix.b), chain };
}

/** A checked shape in its entity's own space. One that will be `stretched` has a polygon for what is round. */
export function ownOutline(geometry: Geometry2, stretched: boolean, owner?: Entity): Outline {
  const { shape, offset, rotation } = geometry;
  const matrix = Mat2d.compose(offset, rotation, ONE);
  checkMatrix(matrix, owner);
  const corners = cornersOf(geometry, (problem, remedy) => refuseShape(owner, problem, remedy));
  const radius = shape === 'circle' || shape === 'capsule' ? geometry.radius : 0;
  const points = stretched && radius > 0 ? rounded(corners, radius) : corners;
  return {
    points: points.map((point) => Mat2d.transformPoint(matrix, point)),
    radius: stretched ? 0 : radius,
    chain: shape === 'chain',
  };
}

/** Whether a matrix keeps a circle round. */
export function isUniform({ a, b, c, d }: Readonly<Mat2d>): boolean {
  const squared = a * a + b * b;
  return Math.abs(squared - c * c - d * d) + Math.abs(a * c + b * d) <= 1e-9 * squared;
}

export function checkMatrix(matrix: Readonly<Mat2d>, owner: Entity | undefined): void {
  const determinant = Mat2d.determinant(matrix);
  if (!Number.isFinite(determinant + matrix.tx + matrix.ty))
    refuseShape(
      owner,
      'has a position, rotation or scale that is not finite',
      'Look for a division by zero.',
    );
  if (determinant === 0)
    refuseShape(owner, 'is scaled to nothing', 'Remove the collider, or make the entity inactive.');
}

/** With only the other dimension's transform, a collider would sit at the origin, far from its picture. */
export function checkDimension(world: WorldReader, owner: Entity, axes: 2 | 3): void {
  const [own, other] = axes === 2 ? [Transform2, Transform3] : [Transform3, Transform2];
  if (world.has(owner, other) && !world.has(owner, own))
    refuseShape(owner, `is ${axes}D, but has a ${other.name}`, `Give it a ${own.name}.`);
}

export function refuseShape(owner: Entity | undefined, problem: string, remedy: string): never {
  return owner === undefined
    ? fail('query-invalid', `A query's shape ${problem}.`, remedy)
    : fail('collider-invalid', `The collider of entity ${describeEntity(owner)} ${problem}.`, remedy);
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
    if (y < -NOISE)
      refuse('is a capsule that is lower than it is wide', 'Give a height of at least twice the radius.');
    return y > NOISE ? [Vec2.create(0, -y), Vec2.create(0, y)] : [Vec2.create()];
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
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < NOISE;
}

/** Stricter than turning one way at each corner, which a five-pointed star does too. */
function enclosesItself(points: readonly Vec2[], tolerance: number): boolean {
  return points.every((from, i) => {
    const to = points[(i + 1) % points.length]!;
    return points.every(
      ({ x, y }) => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) >= -tolerance,
    );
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
