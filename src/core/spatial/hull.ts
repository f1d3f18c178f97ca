import { Vec3 } from '../math/index.ts';

interface Face {
  readonly corners: readonly [number, number, number];
  readonly normal: Vec3;
  /** The points that lie beyond it. Each is listed by one face. */
  readonly outside: number[];
  farthest: number;
  height: number;
}

/** A point is in a face's plane if it is this near, as a share of the hull's size. Points come in 32 bits. */
const FLAT = 1e-6;

/**
 * The triangles round some points, each of which has three numbers, as indices that go anticlockwise from outside. There
 * are none if the points lie in a plane. The farthest are taken first, so stopping at `maxCorners` loses the least.
 */
export function convexHull(numbers: ArrayLike<number>, maxCorners = Infinity): number[] {
  const points = Array.from({ length: numbers.length / 3 }, (_, nth) =>
    Vec3.create(numbers[3 * nth], numbers[3 * nth + 1], numbers[3 * nth + 2]),
  );
  if (points.length < 4) return [];
  const apart = (from: number, to: number): Vec3 => Vec3.subtract(points[to]!, points[from]!);
  const heightOver = ({ corners, normal }: Face, point: number): number =>
    Vec3.dot(normal, points[point]!) - Vec3.dot(normal, points[corners[0]]!);
  const faceOf = (a: number, b: number, c: number): Face => {
    const normal = Vec3.normalize(Vec3.cross(apart(a, b), apart(a, c)));
    return { corners: [a, b, c], normal, outside: [], farthest: -1, height: 0 };
  };

  const a = highest(points.keys(), (point) => Vec3.lengthSquared(apart(0, point)));
  const b = highest(points.keys(), (point) => Vec3.lengthSquared(apart(a, point)));
  const c = highest(points.keys(), (point) => Vec3.lengthSquared(Vec3.cross(apart(a, b), apart(a, point))));
  const slack = FLAT * Vec3.length(apart(a, b));
  const share = (candidates: Iterable<number>, among: readonly Face[]): void => {
    for (const point of candidates) {
      const face = among.find((one) => heightOver(one, point) > slack);
      if (!face) continue;
      face.outside.push(point);
      const height = heightOver(face, point);
      if (height > face.height) [face.farthest, face.height] = [point, height];
    }
  };

  const base = faceOf(a, b, c);
  const tip = highest(points.keys(), (point) => Math.abs(heightOver(base, point)));
  if (Math.abs(heightOver(base, tip)) <= slack) return [];
  const [left, right] = heightOver(base, tip) < 0 ? [b, c] : [c, b];
  let faces = [faceOf(a, left, right), faceOf(left, a, tip), faceOf(right, left, tip), faceOf(a, right, tip)];
  share(points.keys(), faces);
  // A closed surface of triangles has two faces for each corner, less four.
  while (faces.length < 2 * maxCorners - 4) {
    const { farthest } = highest(faces, ({ height }) => height);
    if (farthest < 0) break;
    const seen = new Set(faces.filter((face) => heightOver(face, farthest) > slack / 16));
    const edges = [...seen].flatMap(({ corners }) =>
      corners.map((from, nth) => [from, corners[(nth + 1) % 3]!] as const),
    );
    const keys = new Set(edges.map(([from, to]) => from * points.length + to));
    const rim = edges.filter(([from, to]) => !keys.has(to * points.length + from));
    const cone = rim.map(([from, to]) => faceOf(from, to, farthest));
    faces = [...faces.filter((face) => !seen.has(face)), ...cone];
    for (const { outside } of seen) share(outside, cone);
  }
  return faces.flatMap(({ corners }) => corners);
}

function highest<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item {
  let best: Item | undefined;
  let most = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (best === undefined || score > most) [best, most] = [item, score];
  }
  return best!;
}
