import type { AssetHandle } from '../../../core/assets/index.ts';
import type { Addition } from '../../../core/ecs/index.ts';
import type { Quat, Vec2, Vec3 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import type { Box3, Ray3 } from '../../../core/spatial/index.ts';
import type { ActionSpec } from '../../../sim/input/index.ts';
import type { Area, ScreenPoint } from '../../cameras/index.ts';
import type { MeshOverride } from '../../meshes/index.ts';
import type { Frame, Picked } from '../../features/index.ts';
import type { DebugDrawing3 } from './debug-lines.ts';
import type { Graphics } from './graphics.ts';

/** Where an entity is drawn, in the world. It has the fields of a `Transform3`. */
export interface Pose3 extends Vec3 {
  rotation: Quat;
  scale: Vec3;
}

/** The mesh under a point, and where on it the point falls. */
export interface Picked3 extends Picked {
  /** On the surface, in the world. */
  readonly point: Vec3;
  /** From the eye, in the world's units. */
  readonly distance: number;
}

/** How an entity's meshes are drawn, in place of what the world says. */
export type Override3 = MeshOverride;

/** A 3D camera's part of the canvas, in CSS pixels. */
export interface Viewport extends Area {
  /** Null for a host's viewpoint, and for the one that stands in where there is no camera. */
  readonly entity: Entity | null;
}

/** The frame of a `view3`. An entity that it is given may be of either world. */
export interface Frame3<Spec extends ActionSpec = ActionSpec> extends Frame<Spec> {
  /** The view's settings, which take effect in the frame that writes them. */
  readonly graphics: Graphics;
  readonly debug3: DebugDrawing3;

  spawn(...additions: Addition[]): Entity;
  /** Spawns a prefab or a model in the view's world, and returns its root. */
  spawn(prefab: AssetHandle<'prefab' | 'model'>, ...additions: Addition[]): Entity;

  /** The mesh that is drawn at a point on the screen when this frame ends. */
  pick3(point: Readonly<Vec2>): Promise<Picked3 | undefined>;
  /** Through the player's top camera at that point. It is undefined while there is no 3D to see. */
  screenToRay(point: Readonly<Vec2>, player?: number): Ray3 | undefined;
  /** Through the player's largest camera. */
  worldToScreen3(point: Readonly<Vec3>, player?: number): ScreenPoint | undefined;
  /** Where an entity, or the node of that name inside it, is drawn in this frame. It is undefined if the entity has gone. */
  poseOf3(entity: Entity | null, node?: string): Pose3 | undefined;
  /** For this frame only. */
  override3(entity: Entity, override: Override3): void;
  /** The box round all meshes, if there are any. */
  bounds3(): Box3 | undefined;
  /** Bottom first. */
  viewports(): Viewport[];
}
