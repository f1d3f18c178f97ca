import type { Vec2 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';

/** Which colliders a query sees. By default, all but triggers. */
export interface ColliderFilter {
  /** Their layers, as in a collider's `mask`. Their own masks don't count. */
  readonly mask?: string | readonly string[];
  /** A tag that they must have. */
  readonly tag?: string;
  /** A collider to pass over, or a body with all its colliders. */
  readonly ignore?: Entity | null;
  readonly triggers?: boolean;
  /** Has the last word on each collider. */
  readonly where?: (collider: Entity) => boolean;
}

/** Which colliders a cast can hit, and how far it goes. */
export interface CastOptions extends ColliderFilter {
  /** How far to go. The default is no limit. */
  readonly distance?: number;
}

/** What a cast met. */
export interface Hit<Vector = Vec2> {
  /** The collider. */
  readonly entity: Entity;
  /** The body or character that it is a part of, or else the collider again. */
  readonly body: Entity;
  /** Where they touch, in the world. */
  readonly point: Vector;
  /** Out of the surface that was hit. */
  readonly normal: Vector;
  /** How far the ray or the shape went. It is 0 if it began inside. */
  readonly distance: number;
}
