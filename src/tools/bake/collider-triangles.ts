import { Mat4, Vec3 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { convexHull } from '../../core/spatial/index.ts';
import { shapeGeometry } from '../../sim/appearance/index.ts';
import { IN_PLACE, pieceOf3, type Geometry3, type PieceShape } from '../../sim/physics/index.ts';
import type { Tick } from '../../sim/schedule/index.ts';
import { worldMatrix3 } from '../../sim/transform/index.ts';
import { placed, type Triangle, type TriangleList } from './solids.ts';

const SEGMENTS = 16;

export function colliderTriangles(tick: Tick, collider: Geometry3, entity: Entity): Triangle[] {
  const { pose, shape } = pieceOf3(tick, collider, IN_PLACE.stretch, entity);
  const local = Mat4.compose(pose.position, pose.rotation, Vec3.create(1, 1, 1));
  return placed(listOf(shape), Mat4.multiply(worldMatrix3(tick, entity), local));
}

function listOf(shape: PieceShape): TriangleList {
  if (shape.kind === 'box') return scaled(shapeGeometry('box'), shape.half);
  if (shape.kind === 'hull') return { positions: shape.points, indices: convexHull(shape.points) };
  if (shape.kind === 'heightfield') return terrainOf(shape);
  if ('indices' in shape) return { positions: shape.points, indices: shape.indices };
  if (!('radius' in shape)) return { positions: [], indices: [] };
  const { kind, radius } = shape;
  if (kind === 'cylinder' || kind === 'cone')
    return scaled(shapeGeometry(kind, SEGMENTS), Vec3.create(radius, shape.halfHeight, radius));
  const { positions, indices } = scaled(
    shapeGeometry('sphere', SEGMENTS),
    Vec3.create(radius, radius, radius),
  );
  // A capsule is a ball whose halves are drawn apart.
  const gap = kind === 'capsule' ? shape.halfHeight : 0;
  return {
    positions: positions.map((value, i) => (i % 3 === 1 ? value + (value < 0 ? -gap : gap) : value)),
    indices,
  };
}

/** From a shape that fits a cube of 1 m. */
function scaled(
  { positions, indices }: TriangleList,
  { x, y, z }: Readonly<Vec3>,
): TriangleList & { positions: number[] } {
  return { positions: Array.from(positions, (value, i) => 2 * value * [x, y, z][i % 3]!), indices };
}

function terrainOf({
  rows,
  columns,
  heights,
  size,
}: Extract<PieceShape, { kind: 'heightfield' }>): TriangleList {
  const positions: number[] = [];
  const indices: number[] = [];
  heights.forEach((height, at) => {
    const [column, row, left] = [Math.floor(at / (rows + 1)), at % (rows + 1), at - rows - 1];
    positions.push((column / columns - 0.5) * size.x, height * size.y, (row / rows - 0.5) * size.z);
    if (column > 0 && row > 0) indices.push(left - 1, left, at - 1, at - 1, left, at);
  });
  return { positions, indices };
}
