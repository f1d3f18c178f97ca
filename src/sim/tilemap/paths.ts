import type { MapPoint } from '../../core/formats/index.ts';
import { isSamePoint, STEPS_PER_PIXEL, turnOf } from './convex.ts';

/** Two or more corners of an outline. */
export interface Path {
  readonly points: readonly MapPoint[];
  readonly oneWay: boolean;
}

/** In pixels: how far rounding can put a corner off a straight edge. */
const STRAIGHT = 2 / STEPS_PER_PIXEL;
const NONE: readonly Path[] = [];

/** Finds paths by either end. */
export class Ends {
  readonly #starts = new Map<number, Path[]>();
  readonly #finishes = new Map<number, Path[]>();

  constructor(paths: readonly Path[]) {
    for (const path of paths) {
      file(this.#starts, path.points[0]!, path);
      file(this.#finishes, path.points.at(-1)!, path);
    }
  }

  /** Those that start, or else finish, at a point. There may be others among them. */
  near(point: MapPoint, starting: boolean): readonly Path[] {
    return (starting ? this.#starts : this.#finishes).get(keyOf(point)) ?? NONE;
  }
}

/** The path that carries one on, or leads into it. Where solids touch at a corner, each keeps to its own. */
export function linked(path: Path, forwards: boolean, among: readonly Ends[]): Path | undefined {
  const other = leftmost(path, forwards, among);
  return other && leftmost(other, !forwards, among) === path ? other : undefined;
}

export function isStraight(a: MapPoint, b: MapPoint, c: MapPoint): boolean {
  const span = Math.abs(c.x - a.x) + Math.abs(c.y - a.y);
  return Math.abs(turnOf(a, b, c)) <= STRAIGHT * span && onwards(a, b, c) > 0;
}

/** Joins edges end to end, and leaves out the corners between those in line. */
export function joinEdges(edges: readonly Path[]): { loops: Path[]; open: Path[] } {
  const among = [new Ends(edges)];
  const next = new Map<Path, Path | undefined>(edges.map((edge) => [edge, linked(edge, true, among)]));
  const followers = new Set(next.values());
  const follow = (first: Path): MapPoint[] => {
    const points = [first.points[0]!];
    for (let edge: Path | undefined = first; edge && next.has(edge);) {
      const to = edge.points[1]!;
      if (points.length > 1 && isStraight(points.at(-2)!, points.at(-1)!, to)) points.pop();
      points.push(to);
      const after: Path | undefined = next.get(edge);
      next.delete(edge);
      edge = after;
    }
    return points;
  };
  const open = edges
    .filter((edge) => !followers.has(edge))
    .map((edge) => ({ ...edge, points: follow(edge) }));
  const loops: Path[] = [];
  for (const edge of next.keys()) {
    const points = follow(edge).slice(0, -1);
    if (points.length > 2 && isStraight(points.at(-1)!, points[0]!, points[1]!)) points.shift();
    if (points.length > 1) loops.push({ ...edge, points });
  }
  return { loops, open };
}

function leftmost(path: Path, forwards: boolean, among: readonly Ends[]): Path | undefined {
  const joint = path.points.at(forwards ? -1 : 0)!;
  let best: Path | undefined;
  let sharpest = -Infinity;
  for (const ends of among) {
    for (const other of ends.near(joint, forwards)) {
      if (other.oneWay !== path.oneWay || !isSamePoint(other.points.at(forwards ? 0 : -1)!, joint)) continue;
      const from = (forwards ? path : other).points.at(-2)!;
      const sharpness = leftness(from, joint, (forwards ? other : path).points[1]!);
      if (sharpness <= sharpest) continue;
      sharpest = sharpness;
      best = other;
    }
  }
  return best;
}

/** Grows with the angle turned to the left. Turning right round, as at the end of a line, is least. */
function leftness(a: MapPoint, b: MapPoint, c: MapPoint): number {
  const [turn, ahead] = [turnOf(a, b, c), onwards(a, b, c)];
  const bend = 1 - ahead / (Math.abs(turn) + Math.abs(ahead));
  return turn > 0 ? bend : -bend;
}

function onwards(a: MapPoint, b: MapPoint, c: MapPoint): number {
  return (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y);
}

function keyOf({ x, y }: MapPoint): number {
  return (Math.imul(x * STEPS_PER_PIXEL, 0x9e3779b1) ^ Math.imul(y * STEPS_PER_PIXEL, 0x85ebca6b)) >> 2;
}

function file(index: Map<number, Path[]>, point: MapPoint, path: Path): void {
  const key = keyOf(point);
  const paths = index.get(key);
  if (paths) paths.push(path);
  else index.set(key, [path]);
}
