import { slotOf, type Reading } from '../../core/ecs/index.ts';
import { TickwrightError } from '../../core/errors/index.ts';
import { Mat2d, TAU, type Vec2 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Rect } from '../../core/spatial/index.ts';
import { ShadowCaster2, Shape, Sprite } from '../../sim/appearance/index.ts';
import { tileGeometry, TileLayer, type TilePatch } from '../../sim/tilemap/index.ts';
import type { Projection } from '../cameras/index.ts';
import type { Attachment } from '../features/index.ts';
import { grown, STYLE_MASK, type Stage } from '../render/index.ts';
import { poseOnCanvas } from './canvas-pose.ts';
import { put, type Lamp, type Lamps } from './lamps.ts';

type Points = readonly Readonly<Vec2>[];

const CASTERS = [ShadowCaster2] as const;
const ELLIPSE_SIDES = 24;
/** Anticlockwise, in a box from (0, 0) to (1, 1). */
const SQUARE: Points = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
];
const CIRCLE: Points = /* @__PURE__ */ Array.from({ length: ELLIPSE_SIDES }, (_, i) => ({
  x: 0.5 + 0.5 * Math.cos((i / ELLIPSE_SIDES) * TAU),
  y: 0.5 + 0.5 * Math.sin((i / ELLIPSE_SIDES) * TAU),
}));

// Scratch, good within one call.
const pose = /* @__PURE__ */ Mat2d.create();
const inner = /* @__PURE__ */ Mat2d.create();
const onCanvas = /* @__PURE__ */ Rect.create();
const from = { x: 0.5, y: 0.5 };
const to = { x: 0.5, y: 0.5 };

/** The edges of one entity, or of one chunk of a tile layer. */
class Cluster {
  stage!: Stage;
  entity!: Entity;
  readonly bounds: Rect = Rect.create();
  first = 0;
  end = 0;
}

/**
 * Finds the edges that shade each lamp. On the canvas, an edge from A to B hides lights from what lies on the side of
 * (A.y - B.y, B.x - A.x).
 */
export class Casters {
  readonly #around: Attachment;
  /** Around all that can shade anything. */
  readonly #reach = Rect.create();
  readonly #clusters: Cluster[] = [];
  #clusterCount = 0;
  /** Four numbers each. */
  #edges: Float32Array = new Float32Array(0);
  #length = 0;
  #stage!: Stage;
  #projection!: Projection;

  constructor(around: Attachment) {
    this.#around = around;
  }

  /** Adds each lamp's edges to the table. */
  addEdges({ all, count, table }: Lamps, stages: readonly Stage[], projection: Projection): void {
    const reach = Rect.set(this.#reach, 0, 0, 0, 0);
    for (let i = 0; i < count; i++)
      if (all[i]!.reach.width > 0) Rect.union(all[i]!.reach, reach.width > 0 ? reach : all[i]!.reach, reach);
    if (reach.width === 0) return;
    this.#clusterCount = this.#length = 0;
    this.#projection = projection;
    for (const stage of stages) (this.#stage = stage).world.each(CASTERS, this.#addCaster);

    for (let i = 0; i < count; i++) {
      const lamp = all[i]!;
      if (lamp.reach.width === 0) continue;
      lamp.firstEdge = table.count;
      for (let j = 0; j < this.#clusterCount; j++) {
        const cluster = this.#clusters[j]!;
        if (Rect.overlaps(cluster.bounds, lamp.reach) && !carries(cluster, lamp))
          this.#addFacing(cluster, lamp, table);
      }
      lamp.edgeCount = table.count - lamp.firstEdge;
    }
  }

  #addFacing({ first, end }: Cluster, { reach, x, y, isFar, radius }: Lamp, table: Lamps['table']): void {
    const edges = this.#edges;
    table.reserve((end - first) / 4);
    for (let at = first; at < end; at += 4) {
      const ax = edges[at]!;
      const ay = edges[at + 1]!;
      const bx = edges[at + 2]!;
      const by = edges[at + 3]!;
      if (misses(reach, ax, ay, bx, by)) continue;
      const side = (ay - by) * (isFar ? x : x - ax) + (bx - ax) * (isFar ? y : y - ay);
      if (side < radius * Math.sqrt((bx - ax) ** 2 + (by - ay) ** 2))
        put(table.floats, table.count++, ax, ay, bx, by);
    }
  }

  readonly #addCaster = (caster: Reading<typeof ShadowCaster2>, entity: Entity): void => {
    const { world, looks } = this.#stage;
    if (!poseOnCanvas(this.#stage, entity, this.#projection, pose)) return;
    const { points, shadesItself } = caster;
    if (points.length > 0) this.#addPolygon(points, shadesItself);
    else if (world.has(entity, TileLayer)) return this.#addTiles(caster, entity);
    else if (world.has(entity, Shape)) this.#addShape(world.get(entity, Shape), shadesItself);
    else if (
      world.has(entity, Sprite) &&
      world.get(entity, Sprite).image &&
      world.get(entity, Sprite).visible
    ) {
      // Its style has the quad that its frame, pivot and flips make, in image pixels.
      const { floats } = this.#around.renderer.wardrobe.styles.table;
      const at = (looks.words[slotOf(entity)]! & STYLE_MASK) * 8;
      const unit = 1 / this.#projection.lens.pixelsPerUnit;
      fitTo(floats[at]! * unit, floats[at + 1]! * unit, floats[at + 2]! * unit, floats[at + 3]! * unit);
      this.#addPolygon(SQUARE, shadesItself);
    }
    this.#endCluster(entity);
  };

  #addShape({ kind, points, width, height, pivot }: Reading<typeof Shape>, shadesItself: boolean): void {
    if (kind === 'line') return this.#addWall(points);
    if (kind === 'polygon') return this.#addPolygon(points, shadesItself);
    fitTo(-pivot.x * width, -pivot.y * height, width, height);
    this.#addPolygon(kind === 'ellipse' ? CIRCLE : SQUARE, shadesItself);
  }

  #addTiles(caster: Reading<typeof ShadowCaster2>, entity: Entity): void {
    for (const { bounds, outlines } of this.#patchesOf(caster, entity)) {
      if (!Rect.overlaps(Rect.transform(bounds, pose, onCanvas), this.#reach)) continue;
      for (const { points, closed, oneWay } of outlines) {
        if (oneWay) this.#addWall(points);
        else this.#addPath(points, closed, isMirrored() !== caster.shadesItself);
      }
      this.#endCluster(entity);
    }
  }

  /** None while the map isn't there, of which the drawing of maps warns. */
  #patchesOf(caster: Reading<typeof ShadowCaster2>, entity: Entity): readonly TilePatch[] {
    try {
      return tileGeometry(this.#around.frame, this.#stage.world.get(entity, TileLayer), caster).patches;
    } catch (error) {
      if (error instanceof TickwrightError) return [];
      throw error;
    }
  }

  #addPolygon(points: Points, shadesItself: boolean): void {
    let area = 0;
    for (let i = 0, last = points.length - 1; i < points.length; last = i++)
      area += points[last]!.x * points[i]!.y - points[i]!.x * points[last]!.y;
    this.#addPath(points, true, (area < 0 !== isMirrored()) !== shadesItself);
  }

  #addWall(points: Points): void {
    this.#addPath(points, false, false);
    this.#addPath(points, false, true);
  }

  #addPath(points: Points, isClosed: boolean, isReversed: boolean): void {
    const edges = (this.#edges = grown(this.#edges, this.#length + points.length * 4));
    for (let i = isClosed ? 0 : 1; i < points.length; i++) {
      Mat2d.transformPoint(pose, points.at(i - 1)!, isReversed ? to : from);
      Mat2d.transformPoint(pose, points[i]!, isReversed ? from : to);
      const hasLength = Math.abs(to.x - from.x) + Math.abs(to.y - from.y) > 1e-3;
      if (!hasLength || misses(this.#reach, from.x, from.y, to.x, to.y)) continue;
      put(edges, this.#length / 4, from.x, from.y, to.x, to.y);
      this.#length += 4;
    }
  }

  #endCluster(entity: Entity): void {
    const first = this.#clusterCount > 0 ? this.#clusters[this.#clusterCount - 1]!.end : 0;
    if (first === this.#length) return;
    const edges = this.#edges;
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let at = first; at < this.#length; at += 2) {
      left = Math.min(left, edges[at]!);
      right = Math.max(right, edges[at]!);
      top = Math.min(top, edges[at + 1]!);
      bottom = Math.max(bottom, edges[at + 1]!);
    }
    const cluster = (this.#clusters[this.#clusterCount++] ??= new Cluster());
    cluster.stage = this.#stage;
    cluster.entity = entity;
    cluster.first = first;
    cluster.end = this.#length;
    // A straight wall's box would have no area.
    Rect.set(cluster.bounds, left - 1, top - 1, right - left + 2, bottom - top + 2);
  }
}

/** Has `pose` take a box from (0, 0) to (1, 1) to this one. */
function fitTo(x: number, y: number, width: number, height: number): void {
  Mat2d.multiply(pose, Mat2d.set(inner, width, 0, 0, height, x, y), pose);
}

/** The canvas's Y runs down, so a pose that isn't mirrored has a negative determinant. */
function isMirrored(): boolean {
  return pose.a * pose.d > pose.b * pose.c;
}

function misses({ x, y, width, height }: Rect, ax: number, ay: number, bx: number, by: number): boolean {
  return (
    Math.max(ax, bx) < x ||
    Math.min(ax, bx) > x + width ||
    Math.max(ay, by) < y ||
    Math.min(ay, by) > y + height
  );
}

/** A caster doesn't block its own light, or that of a descendant. */
function carries({ stage, entity }: Cluster, lamp: Lamp): boolean {
  if (stage !== lamp.stage) return false;
  let holder: Entity | null | undefined = lamp.entity;
  while (holder && holder !== entity) holder = stage.world.parentOf(holder);
  return holder === entity;
}
