import { Mat2d, Vec2, Vec3 } from '../../../core/math/index.ts';
import { Polygon } from '../../../core/spatial/index.ts';
import { Convex, Gap } from '../../collision/index.ts';
import type { Piece } from '../dimension.ts';
import { unturned, X, type Pose } from '../placing.ts';
import type { Meeting, Shape } from '../rapier/shapes.ts';

const IDENTITY = /* @__PURE__ */ Mat2d.create();

// Scratch, good within one call.
const own = /* @__PURE__ */ new Convex();
const other = /* @__PURE__ */ new Convex();
const gap = /* @__PURE__ */ new Gap();

/**
 * Where a convex piece at `position` is deepest in a target, or else nearest to it. It is measured as 2D collision does,
 * since Rapier's answer for a round shape on a long floor can be out by more than a touch.
 */
export function gapBetween(
  target: { readonly piece: Piece; readonly pose: Pose },
  { shape, pose, reach }: Piece,
  position: Readonly<Vec3>,
): Omit<Meeting, 'point'> {
  const { rotation } = target.pose;
  const at = unturned(Vec3.subtract(position, target.pose.position), rotation);
  const { x: cosine, y: sine } = unturned(Vec3.rotate(X, pose.rotation), rotation);
  own.set(coresOf(shape, at, Infinity)[0]!, radiusOf(shape), Mat2d.create(cosine, sine, -sine, cosine, 0, 0));
  const normal = Vec3.create();
  let distance = Infinity;
  for (const core of coresOf(target.piece.shape, at, 2 * reach)) {
    other.set(core, radiusOf(target.piece.shape), IDENTITY);
    if (gap.measure(other, own, at.x, at.y) >= distance) continue;
    distance = gap.distance;
    Vec3.set(normal, gap.x, gap.y, 0);
  }
  return { distance, normal: Vec3.rotate(normal, rotation) };
}

function radiusOf(shape: Shape): number {
  return 'radius' in shape ? shape.radius : 0;
}

/** The points, segments or anticlockwise polygons of a shape. A chain gives only the links within `reach` of `at`. */
function coresOf(shape: Shape, at: Readonly<Vec2>, reach: number): Vec2[][] {
  switch (shape.kind) {
    case 'capsule':
      return [[Vec2.create(0, -shape.halfHeight), Vec2.create(0, shape.halfHeight)]];
    case 'box': {
      const { x, y } = shape.half;
      return [[Vec2.create(-x, -y), Vec2.create(x, -y), Vec2.create(x, y), Vec2.create(-x, y)]];
    }
    case 'hull':
      return [polygonOf(shape.points)];
    case 'hulls':
      return shape.parts.map(polygonOf);
    case 'chain':
      return linksNear(shape.points, shape.indices, at, reach);
    default:
      return [[Vec2.create()]];
  }
}

function polygonOf(numbers: Float32Array): Vec2[] {
  // Rounding to 32 bits may have made two corners one.
  const corners = Array.from({ length: numbers.length / 2 }, (_, nth) => cornerOf(numbers, nth)).filter(
    (corner, nth, all) => !Vec2.equals(corner, all.at(nth - 1)!),
  );
  return Polygon.signedArea(corners) < 0 ? corners.reverse() : corners;
}

function linksNear(numbers: Float32Array, indices: Uint32Array, at: Readonly<Vec2>, reach: number): Vec2[][] {
  const links: Vec2[][] = [];
  const spans = (a: number, b: number, middle: number): boolean =>
    Math.min(a, b) <= middle + reach && Math.max(a, b) >= middle - reach;
  for (let i = 0; i < indices.length; i += 2) {
    const from = indices[i]!;
    const to = indices[i + 1]!;
    if (!spans(numbers[2 * from]!, numbers[2 * to]!, at.x)) continue;
    const [start, end] = [cornerOf(numbers, from), cornerOf(numbers, to)];
    if (spans(start.y, end.y, at.y) && !Vec2.equals(start, end)) links.push([start, end]);
  }
  return links;
}

function cornerOf(numbers: Float32Array, nth: number): Vec2 {
  return Vec2.create(numbers[2 * nth]!, numbers[2 * nth + 1]!);
}
