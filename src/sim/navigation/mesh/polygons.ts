import type { BakedNavMesh } from '../../../core/formats/index.ts';
import { Vec3 } from '../../../core/math/index.ts';
import { boxesOf, Buckets } from './buckets.ts';
import { edgeDistance, groundDistance, heightOn, pointAlong, shareAlong, turnOf } from './ground.ts';

/** A point on the mesh. */
export interface Spot extends Vec3 {
  polygon: number;
}

export interface Edge {
  /** Among all the mesh's edges. */
  readonly index: number;
  readonly from: Readonly<Vec3>;
  readonly to: Readonly<Vec3>;
  /** The polygon on its other side, or -1 at a wall. */
  beyond: number;
}

export interface Polygon {
  readonly edges: readonly Edge[];
  readonly cost: number;
  readonly floor: readonly Readonly<Vec3>[];
  /** Polygons that paths join have the same. */
  island: number;
}

export function createSpot(): Spot {
  return { x: 0, y: 0, z: 0, polygon: -1 };
}

export function copySpot({ x, y, z, polygon }: Readonly<Spot>, out: Spot): Spot {
  out.x = x;
  out.y = y;
  out.z = z;
  out.polygon = polygon;
  return out;
}

/** In metres: well above rounding, and well below what shows. */
export const HAIR = 1e-6;
/** A slide is taken in strides, since within one it could get round a corner. */
const STRIDE = 0.1;
const MOST_STRIDES = 10_000;

// Scratch, good within one call.
const candidate = /* @__PURE__ */ createSpot();
const onEdge = /* @__PURE__ */ Vec3.create();
const middle = /* @__PURE__ */ Vec3.create();
const aim = /* @__PURE__ */ Vec3.create();
const met: number[] = [];

/** A baked mesh's polygons, and where points lie on them. It never changes. */
export class Polygons {
  readonly all: readonly Polygon[];
  readonly edges: readonly Edge[];
  /** Tells one bake from another, whose polygons have other numbers. */
  readonly stamp: number;
  readonly #buckets: Buckets;

  constructor({ source, vertices, polygons }: BakedNavMesh) {
    const points = vertices.map(([x, y, z]) => Vec3.create(x, y, z));
    const edges: Edge[] = [];
    const unpaired = new Map<number, [Edge, number]>();
    this.all = polygons.map(({ corners, cost, floor }, polygon) => ({
      edges: corners.map((from, i) => {
        const to = corners[(i + 1) % corners.length]!;
        const [twin, beyond = -1] = unpaired.get(to * points.length + from) ?? [];
        const edge = { index: edges.length, from: points[from]!, to: points[to]!, beyond };
        edges.push(edge);
        if (twin) {
          twin.beyond = polygon;
          unpaired.delete(to * points.length + from);
        } else unpaired.set(from * points.length + to, [edge, polygon]);
        return edge;
      }),
      cost,
      floor: floor.map((vertex) => points[vertex]!),
      island: -1,
    }));
    this.edges = edges;
    this.stamp = Number.parseInt(source.slice(0, 8), 16) | 1;
    this.#buckets = new Buckets(boxesOf(this.all.map((polygon) => polygon.edges.map(({ from }) => from))));
    for (let seed = 0; seed < this.all.length; seed++) {
      for (const pending = [seed]; pending.length > 0;) {
        const polygon = this.all[pending.pop()!]!;
        if (polygon.island >= 0) continue;
        polygon.island = seed;
        for (const { beyond } of polygon.edges) if (beyond >= 0) pending.push(beyond);
      }
    }
  }

  /** The edge by which one polygon leads to another. */
  portal(from: number, to: number): Edge | undefined {
    const { edges } = this.all[from]!;
    for (let i = 0; i < edges.length; i++) if (edges[i]!.beyond === to) return edges[i];
    return undefined;
  }

  /** Finds the nearest spot, on one island or with -1 on any. False, with `out` untouched, if none is `within`. */
  nearest(point: Readonly<Vec3>, island: number, within: number, out: Spot): boolean {
    const { size, columns, rows, firsts, items } = this.#buckets;
    const [column, row] = [this.#buckets.columnOf(point.x), this.#buckets.rowOf(point.z)];
    let least = within;
    let isFound = false;
    for (let ring = 0; ring < Math.max(columns, rows) && (ring - 1) * size <= least; ring++) {
      for (let z = Math.max(0, row - ring); z <= Math.min(rows - 1, row + ring); z++) {
        const pitch = Math.abs(z - row) === ring ? 1 : 2 * ring;
        for (let x = column - ring; x <= Math.min(columns - 1, column + ring); x += pitch) {
          if (x < 0) continue;
          for (let at = firsts[z * columns + x]!; at < firsts[z * columns + x + 1]!; at++) {
            const polygon = items[at]!;
            if (island >= 0 && this.all[polygon]!.island !== island) continue;
            if (this.#closestOn(polygon, point, candidate) > least) continue;
            const distance = Vec3.distance(this.settle(candidate), point);
            if (isFound ? distance >= least : distance > least) continue;
            least = distance;
            isFound = true;
            copySpot(candidate, out);
          }
        }
      }
    }
    return isFound;
  }

  /** Moves a spot over the ground, and along any wall that it meets. */
  slide(spot: Spot, x: number, z: number): Spot {
    const strides = Math.min(MOST_STRIDES, Math.ceil(Math.sqrt(x * x + z * z) / STRIDE));
    for (let i = 0; i < strides; i++)
      this.#stride(spot, Vec3.set(aim, spot.x + x / strides, 0, spot.z + z / strides));
    return strides > 0 ? this.settle(spot) : spot;
  }

  /** Takes the point nearest to `to`, among the polygons that can be reached inside the circle across the stride. */
  #stride(spot: Spot, to: Readonly<Vec3>): void {
    const radius = groundDistance(spot, to) / 2 + HAIR;
    pointAlong(spot, to, 0.5, middle);
    met[0] = spot.polygon;
    let least = Infinity;
    for (let i = 0, count = 1; i < count; i++) {
      const distance = this.#closestOn(met[i]!, to, candidate);
      if (distance < least) {
        least = distance;
        copySpot(candidate, spot);
        if (distance === 0) return;
      }
      for (const { from, to: end, beyond } of this.all[met[i]!]!.edges) {
        const isNew = beyond >= 0 && met.lastIndexOf(beyond, count - 1) < 0;
        if (isNew && edgeDistance(from, end, middle) <= radius) met[count++] = beyond;
      }
    }
  }

  /** Gives the distance over the ground, and leaves the height to `settle`. */
  #closestOn(polygon: number, point: Readonly<Vec3>, out: Spot): number {
    let least = Infinity;
    out.polygon = polygon;
    for (const { from, to } of this.all[polygon]!.edges) {
      if (turnOf(from, to, point) >= 0) continue;
      const distance = groundDistance(pointAlong(from, to, shareAlong(from, to, point), onEdge), point);
      if (distance >= least) continue;
      least = distance;
      Vec3.copy(onEdge, out);
    }
    if (least < Infinity) return least;
    Vec3.copy(point, out);
    return 0;
  }

  /** Puts a spot at the height of its polygon's floor. */
  settle(spot: Spot): Spot {
    const { floor } = this.all[spot.polygon]!;
    for (let i = 0; i < floor.length; i += 3) {
      const height = heightOn(floor[i]!, floor[i + 1]!, floor[i + 2]!, spot);
      if (Number.isNaN(height)) continue;
      spot.y = height;
      return spot;
    }
    // The floor's vertices are rounded, so it can miss a sliver along an edge.
    for (let i = 0, least = Infinity; i < floor.length; i++) {
      const from = floor[i]!;
      const to = floor[i % 3 === 2 ? i - 2 : i + 1]!;
      const distance = groundDistance(pointAlong(from, to, shareAlong(from, to, spot), onEdge), spot);
      if (distance >= least) continue;
      least = distance;
      spot.y = onEdge.y;
    }
    return spot;
  }
}
