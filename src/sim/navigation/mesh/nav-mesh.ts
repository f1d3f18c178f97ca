import type { AssetHandle } from '../../../core/assets/index.ts';
import { fail } from '../../../core/errors/index.ts';
import type { NavMeshData, NavMeshSettings } from '../../../core/formats/index.ts';
import { Vec3, type Random } from '../../../core/math/index.ts';
import type { Tick } from '../../schedule/index.ts';
import { findCorridor } from './corridor.ts';
import { bendsOf } from './funnel.ts';
import { groundDistance, turnOf } from './ground.ts';
import { createSpot, Polygons, type Spot } from './polygons.ts';

/** A way across a navigation mesh, from corner to corner. */
export interface NavPath {
  /** The start, each bend and the end, all on the mesh. */
  readonly points: Vec3[];
  readonly length: number;
  /** False if it only gets as near to the goal as it can. */
  readonly complete: boolean;
}

/** The ground on which the middle of an agent may stand. A point that is given is taken to the nearest on it. */
export interface NavMesh {
  /** The nearest point on it, or undefined if that is further off than `within`, which by default has no limit. */
  nearest(point: Readonly<Vec3>, within?: number): Vec3 | undefined;
  /** There is always one: where the goal can't be reached, it gets as near as it can and isn't `complete`. */
  findPath(from: Readonly<Vec3>, to: Readonly<Vec3>): NavPath;
  /** Whether a path would be complete. It takes no search. */
  canReach(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean;
  /** Where a move by x and z ends, following the floor and sliding along walls. */
  slide(from: Readonly<Vec3>, move: { readonly x: number; readonly z: number }): Vec3;
  /** Spread evenly over the mesh, or over the part that can be reached from a point. */
  randomPoint(random: Random, reachedFrom?: Readonly<Vec3>): Vec3;
  /** Its triangles, as `Geometry` takes them, to see it by. */
  geometry(): { positions: number[] };
}

// Keyed by frozen data and following from it alone, so they are no state, and go when the asset does.
const meshes = /* @__PURE__ */ new WeakMap<NavMeshData, BakedMesh>();

/** A baked navigation mesh, for queries. */
export function readNavMesh(tick: Pick<Tick, 'read'>, mesh: AssetHandle<'navmesh'>): NavMesh {
  return bakedMeshOf(tick, mesh);
}

export function bakedMeshOf(tick: Pick<Tick, 'read'>, handle: AssetHandle<'navmesh'>): BakedMesh {
  if (handle?.kind !== 'navmesh')
    fail('navmesh-expected', 'Expected a navigation mesh.', 'Pass one from `content`.');
  const data = tick.read<NavMeshData>(handle);
  if (data.polygons.length === 0)
    fail(
      'bake-missing',
      `The navigation mesh "${handle.name}" has not been baked.`,
      'Run `tickwright bake`.',
    );
  if (!meshes.has(data)) meshes.set(data, new BakedMesh(data));
  return meshes.get(data)!;
}

export class BakedMesh implements NavMesh {
  readonly polygons: Polygons;
  readonly #settings: NavMeshSettings;
  /** By island, or -1 for all: the running sum of the polygons' areas. */
  readonly #areas = new Map<number, Float64Array>();

  constructor(data: NavMeshData) {
    this.polygons = new Polygons(data);
    this.#settings = data.settings;
  }

  nearest(point: Readonly<Vec3>, within = Infinity): Vec3 | undefined {
    const spot = createSpot();
    return this.polygons.nearest(checked(point), -1, within, spot) ? Vec3.copy(spot) : undefined;
  }

  findPath(from: Readonly<Vec3>, to: Readonly<Vec3>): NavPath {
    const start = this.#spotAt(from);
    const end = createSpot();
    const complete = this.findEnd(start, checked(to), end);
    const bends = bendsOf(this.polygons, findCorridor(this.polygons, start, end), start, end);
    const points = [Vec3.copy(start), ...bends.map(({ point }) => Vec3.copy(point))];
    const length = points.reduce((sum, point, i) => sum + Vec3.distance(points[i - 1] ?? point, point), 0);
    return { points, length, complete };
  }

  canReach(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
    return this.findEnd(this.#spotAt(from), checked(to), createSpot());
  }

  slide(from: Readonly<Vec3>, { x, z }: { readonly x: number; readonly z: number }): Vec3 {
    checked({ x, y: 0, z });
    return Vec3.copy(this.polygons.slide(this.#spotAt(from), x, z));
  }

  randomPoint(random: Random, reachedFrom?: Readonly<Vec3>): Vec3 {
    const { all } = this.polygons;
    const sums = this.#areasOf(reachedFrom ? all[this.#spotAt(reachedFrom).polygon]!.island : -1);
    let share = random.next() * sums.at(-1)!;
    let low = 0;
    for (let high = sums.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (sums[middle]! > share) high = middle;
      else low = middle + 1;
    }
    share -= sums[low - 1] ?? 0;
    const { edges } = all[low]!;
    const hub = edges[0]!.from;
    const { from, to } = edges.find((edge) => (share -= turnOf(hub, edge.from, edge.to)) < 0) ?? edges[1]!;
    const point = Vec3.lerp(hub, Vec3.lerp(from, to, random.next()), Math.sqrt(random.next()));
    return Vec3.copy(this.polygons.settle({ ...point, polygon: low }));
  }

  geometry(): { positions: number[] } {
    const positions: number[] = [];
    for (const { floor } of this.polygons.all) {
      for (let i = 0; i < floor.length; i += 3)
        for (const { x, y, z } of [floor[i]!, floor[i + 2]!, floor[i + 1]!]) positions.push(x, y, z);
    }
    return { positions };
  }

  /** Finds where a path from `start` would end, and says whether that counts as reaching the goal. */
  findEnd(start: Readonly<Spot>, goal: Readonly<Vec3>, end: Spot): boolean {
    const { polygons } = this;
    const { radius, height, cellSize } = this.#settings;
    const { island } = polygons.all[start.polygon]!;
    polygons.nearest(goal, -1, Infinity, end);
    if (polygons.all[end.polygon]!.island === island)
      // The mesh stops short of walls, and most of all in corners.
      return groundDistance(end, goal) <= 2 * (radius + cellSize) && Math.abs(end.y - goal.y) <= height;
    polygons.nearest(goal, island, Infinity, end);
    return false;
  }

  #spotAt(point: Readonly<Vec3>): Spot {
    const spot = createSpot();
    this.polygons.nearest(checked(point), -1, Infinity, spot);
    return spot;
  }

  #areasOf(island: number): Float64Array {
    if (!this.#areas.has(island)) {
      let sum = 0;
      const sums = Float64Array.from(this.polygons.all, ({ edges, island: its }) => {
        if (island < 0 || its === island)
          for (const { from, to } of edges) sum += turnOf(edges[0]!.from, from, to);
        return sum;
      });
      this.#areas.set(island, sums);
    }
    return this.#areas.get(island)!;
  }
}

/** Beyond this, the square of a distance has too few digits to tell points apart. */
const FURTHEST = 1e9;

export function isPlace({ x, y, z }: Readonly<Vec3>): boolean {
  return Math.abs(x) + Math.abs(y) + Math.abs(z) < FURTHEST;
}

function checked(point: Readonly<Vec3>): Readonly<Vec3> {
  if (point && isPlace(point)) return point;
  return fail(
    'point-invalid',
    `(${point?.x}, ${point?.y}, ${point?.z}) is not a point.`,
    'Give a finite x, y and z.',
  );
}
