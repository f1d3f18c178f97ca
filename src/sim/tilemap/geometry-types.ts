// A layer's collision geometry, in the layer's own space: pixels from its entity's `Transform2`, with Y up.
// All of it follows from the map and the layer's edits alone, and must not be changed.

import type { MapPoint } from '../../core/formats/index.ts';
import type { Rect } from '../../core/spatial/index.ts';

/** Which cells are solid. By default every tile is, by its shapes or else its cell. On an IntGrid, every number is. */
export interface TileGeometryOptions {
  /** Tiles' classes or tags, or an IntGrid's values by name, group or number. Empty means all. */
  readonly only?: readonly string[];
  /** A tile that has no shapes of its own isn't solid. */
  readonly shapesOnly?: boolean;
}

/**
 * Edges between solid and empty, with the solid on their left, so the outward normal of (dx, dy) is (dy, −dx).
 * Every point is a true corner: a straight edge is never cut, however many chunks it crosses.
 */
export interface TileOutline {
  readonly points: readonly MapPoint[];
  /** An edge joins the last point to the first. */
  readonly closed: boolean;
  /** Where an open outline is carried on by others: a point on the edge before it, and one on the edge after. */
  readonly before: MapPoint | undefined;
  readonly after: MapPoint | undefined;
  /** It is the top of one-way tiles, which have no other edges. */
  readonly oneWay: boolean;
}

/** A convex, anticlockwise piece of what outlines enclose. Pieces have inner edges: they are for overlaps, not contacts. */
export interface TileSolid {
  readonly points: readonly MapPoint[];
  readonly oneWay: boolean;
}

/** The edges that start in one chunk of 32 × 32 cells, and its solids. It is the same object until they change. */
export interface TilePatch {
  /** Names the chunk within its layer. Patches come in ascending order of it. */
  readonly key: number;
  /** A hash of the contents, equal in every run: for a copy that is kept in a snapshot. */
  readonly stamp: string;
  /** Around its outlines and solids. */
  readonly bounds: Readonly<Rect>;
  readonly outlines: readonly TileOutline[];
  readonly solids: readonly TileSolid[];
}

/** What is solid of a layer, from `tileGeometry`. It is the same object until the layer's tiles change. */
export interface TileGeometry {
  /** None is empty. */
  readonly patches: readonly TilePatch[];
}
