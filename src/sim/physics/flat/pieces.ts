import { atan2, Mat2d, PI, Quat, Vec2, Vec3 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { outlineOf, refuseShape, type Geometry2 } from '../../collision/index.ts';
import type { Piece } from '../dimension.ts';
import { isUsable, lift, UNTURNED, Z, type Stretch } from '../placing.ts';
import type { Shape } from '../rapier/shapes.ts';

type Point = Readonly<Vec2>;

/** `owner` is the collider that an error names. */
export function piecesOf2(
  geometry: Geometry2 & { readonly oneWay?: boolean },
  stretch: Stretch,
  owner?: Entity,
): Piece[] {
  const outline = outlineOf(geometry, matrixOf(stretch), owner);
  const { points, radius, chain } = outline;
  const up = Vec3.normalize(stretch[1]);
  const center = points.reduce((sum, point) => Vec2.addScaled(sum, point, 1 / points.length), Vec2.create());
  const reach = radius + points.reduce((most, point) => Math.max(most, Vec2.distance(point, center)), 0);
  if (!isUsable(reach, center.x, center.y) || reach < 1e-6)
    refuseShape(owner, `reaches ${reach} from its middle`, 'Give it a size of the order of the others.');
  if (chain && geometry.oneWay) return ledgesOf('', points, up);

  const [shape, angle] = chain ? [chainOf([points], center), 0] : convexOf(geometry, points, radius, center);
  const top = radius + points.reduce((most, point) => Math.max(most, Vec2.dot(point, up)), -Infinity);
  const pose = { position: lift(center), rotation: angle === 0 ? UNTURNED : Quat.fromAxisAngle(Z, angle) };
  return [{ key: '', pose, reach, shape, outline, oneWay: geometry.oneWay ? { up, top } : undefined }];
}

export function matrixOf([x, y]: Stretch): Mat2d {
  return Mat2d.create(x.x, x.y, y.x, y.y, 0, 0);
}

/** A piece for each segment of a one-way line that can be stood on, since each has a top of its own. */
export function ledgesOf(key: string, points: readonly Point[], up: Point): Piece[] {
  return points.slice(1).flatMap((to, nth) => {
    const from = points[nth]!;
    const across = Vec2.normalize({ x: from.y - to.y, y: to.x - from.x });
    const facing = Vec2.dot(across, up);
    if (Math.abs(facing) < 1e-6) return [];
    const normal = Vec2.scale(across, Math.sign(facing));
    const center = Vec2.lerp(from, to, 0.5);
    return {
      key: `${key}/${nth}`,
      pose: { position: lift(center), rotation: UNTURNED },
      reach: Vec2.distance(from, center),
      shape: chainOf([[from, to]], center),
      oneWay: { up: lift(normal), top: Vec2.dot(from, normal) },
    };
  });
}

/** A line that ends where it began is joined there. */
export function chainOf(lines: readonly (readonly Point[])[], center: Point): Shape {
  const corners: Point[] = [];
  const indices: number[] = [];
  for (const line of lines) {
    const first = corners.length;
    const count = line.length - (Vec2.equals(line[0]!, line.at(-1)!) ? 1 : 0);
    for (let i = 0; i < count; i++) corners.push(line[i]!);
    for (let i = 1; i < line.length; i++) indices.push(first + i - 1, first + (i % count));
  }
  return { kind: 'chain', points: numbersOf(corners, center), indices: Uint32Array.from(indices) };
}

export function numbersOf(points: readonly Point[], center: Point): Float32Array {
  return Float32Array.from(points.flatMap(({ x, y }) => [x - center.x, y - center.y]));
}

/** With the angle at which it lies. */
function convexOf(
  geometry: Geometry2,
  points: readonly Point[],
  radius: number,
  center: Point,
): [Shape, number] {
  if (points.length === 1) return [{ kind: 'ball', radius }, 0];
  const side = Vec2.subtract(points[1]!, points[0]!);
  const [length, angle] = [Vec2.length(side), atan2(side.y, side.x)];
  if (points.length === 2) return [{ kind: 'capsule', halfHeight: length / 2, radius }, angle - PI / 2];
  const next = Vec2.subtract(points[2]!, points[1]!);
  if (geometry.shape === 'box' && Math.abs(Vec2.dot(side, next)) < 1e-9 * length * Vec2.length(next))
    return [{ kind: 'box', half: Vec3.create(length / 2, Vec2.length(next) / 2, 0) }, angle];
  return [{ kind: 'hull', points: numbersOf(points, center) }, 0];
}
