// What lies under a point of the screen, or in a box.

import type { TrackedWorld } from '../../../../core/ecs/index.ts';
import { cellAt } from '../../../../core/formats/index.ts';
import { Mat4, Vec2, Vec3 } from '../../../../core/math/index.ts';
import type { Entity } from '../../../../core/schema/index.ts';
import { Box3, Rect } from '../../../../core/spatial/index.ts';
import { Shape, Sprite, Text } from '../../../../sim/appearance/index.ts';
import { TileLayer, TileObject } from '../../../../sim/tilemap/index.ts';
import type { Frame3 } from '../../../../view/screens/index.ts';
import type { Extents } from './extents.ts';
import { MARKER_RADIUS, placeMarkers } from './markers.ts';
import { isBoxed, levelFor, levelsOf } from './selecting.ts';
import { alphaAt, texelAt } from './sprites.ts';
import type { ViewportState } from './state.ts';

export interface Hit {
  readonly entity: Entity;
  readonly path: string;
  /** On a mesh's surface. */
  readonly position?: Vec3 | undefined;
}

/** A pixel that is fainter than this, out of 255, counts as clear. */
const FAINTEST = 16;

export async function pickAt(state: ViewportState, screen: Readonly<Vec2>): Promise<Hit | undefined> {
  return pickAtOnce(state, screen) ?? pickSurface(state, screen);
}

/** An icon, or anything in 2D. */
export function pickAtOnce(state: ViewportState, screen: Readonly<Vec2>): Hit | undefined {
  const { extents, sight } = state;
  if (!extents) return undefined;
  const marker = placeMarkers(state.markers.value, extents, sight).findLast(
    (placed) => Vec2.distance(placed.screen, screen) <= MARKER_RADIUS,
  );
  const isFlat = sight.dimensions === '2d';
  return hitOf(
    state,
    marker?.entity ?? (isFlat ? pickFlat(extents, screen, sight.toWorld(screen)) : undefined),
  );
}

/** A mesh, which only the GPU can find. */
export async function pickSurface(state: ViewportState, screen: Readonly<Vec2>): Promise<Hit | undefined> {
  const frame = state.extents?.drawing.frame as Frame3 | undefined;
  const hit = state.dimensions.value === '3d' ? await frame?.pick3(screen) : undefined;
  // The world may have been replaced meanwhile.
  return frame === state.extents?.drawing.frame ? hitOf(state, hit?.entity, hit?.point) : undefined;
}

/** What a click on an entity selects, given what is selected. See `levelFor`. */
export function pathFor({ editor }: ViewportState, path: string, stays?: boolean): string {
  const levels = levelsOf(path, (level) => editor.source.value?.entityOf(level) != null);
  return levelFor(levels, editor.selection.value, stays) ?? path;
}

/** The outermost instances and plain entities that a box on the screen takes. */
export function pickWithin(state: ViewportState, box: Readonly<Rect>): string[] {
  const { extents, sight } = state;
  const source = state.editor.source.value;
  if (!extents || !source) return [];
  const marked = new Set(state.markers.value.map(({ entity }) => entity));
  const areas = new Map<string, Rect>();
  const spare = Mat4.create();
  // What is flat has no far side.
  const sides = sight.dimensions === '2d' ? [0, 1, 2, 3] : [0, 1, 2, 3, 4, 5, 6, 7];
  for (const entity of extents.all()) {
    const own = extents.boxOf(entity) ?? (marked.has(entity) ? Box3.create(Vec3.create()) : undefined);
    const path = own && source.pathOf(entity)?.split('/')[0];
    if (!own || !path) continue;
    const matrix = extents.matrixOf(entity, spare);
    const { min, max } = own;
    const corners = sides.map((bits) => {
      const corner = Vec3.create(
        bits & 1 ? max.x : min.x,
        bits & 2 ? max.y : min.y,
        bits & 4 ? max.z : min.z,
      );
      return sight.toScreen(Mat4.transformPoint(matrix, corner, corner));
    });
    // What reaches behind the eye is too large for any box.
    const area = corners.every((corner) => corner !== undefined)
      ? Rect.fromPoints(corners)
      : Rect.create(-1e9, -1e9, 2e9, 2e9);
    areas.set(path, Rect.union(areas.get(path) ?? area, area));
  }
  return [...areas].flatMap(([path, area]) => (isBoxed(area, box) ? path : []));
}

/** The top entity that shows something at a point: through a sprite's clear pixels, and a layer's empty cells. */
export function pickFlat(extents: Extents, screen: Readonly<Vec2>, point: Vec3): Entity | undefined {
  const { world, drawing } = extents;
  const clear = new Set<Entity | null>();
  // The renderer passes over whatever its world says has gone.
  const rest = {
    isAlive: (entity: Entity | null) => !clear.has(entity) && world.isAlive(entity),
    find: world.find.bind(world),
  } as TrackedWorld;
  let top = drawing.renderer.pick(screen, [rest])?.entity;
  for (
    ;
    top !== undefined && isClear(extents, top, point);
    top = drawing.renderer.pick(screen, [rest])?.entity
  )
    clear.add(top);
  if (top !== undefined && extents.hudOf(top) !== null) return top;

  let best = { entity: top, layer: top === undefined ? -Infinity : layerOf(world, top) + 0.5 };
  for (const entity of world.all([TileLayer])) {
    const { layer, visible } = world.get(entity, TileLayer);
    if (visible && layer >= best.layer && hasTile(extents, entity, point)) best = { entity, layer };
  }
  return best.entity;
}

function hitOf(state: ViewportState, entity: Entity | undefined, position?: Vec3): Hit | undefined {
  const path = entity === undefined ? undefined : state.editor.source.value?.pathOf(entity);
  return path === undefined ? undefined : { entity: entity!, path, position };
}

function within(extents: Extents, entity: Entity, point: Vec3): Vec3 {
  return Mat4.transformPoint(Mat4.invert(extents.matrixOf(entity)) ?? Mat4.create(), point);
}

function isClear(extents: Extents, entity: Entity, point: Vec3): boolean {
  const { world } = extents;
  const image = extents.imageOf(entity);
  const frame = image?.entry.frames[world.get(entity, Sprite).frame];
  if (!frame || world.has(entity, Shape) || world.has(entity, Text)) return false;
  const texel = texelAt(extents.spriteRect(entity)!, frame, within(extents, entity, point));
  return !texel || alphaAt(image, texel) < FAINTEST;
}

function hasTile(extents: Extents, entity: Entity, point: Vec3): boolean {
  const cells = extents.cellsOf(entity);
  if (!cells) return false;
  const { edits, showValues } = extents.world.get(entity, TileLayer);
  const { x, y } = within(extents, entity, point);
  const { column, row } = cellAt(cells.data.grid, x, y);
  return cells.at(showValues ? 'values' : 'tiles', edits, column, row) !== 0;
}

function layerOf(world: TrackedWorld, entity: Entity): number {
  const look = world.find(entity, Sprite) ?? world.find(entity, Shape) ?? world.find(entity, Text);
  return (look ?? world.find(entity, TileObject))?.layer ?? 0;
}
