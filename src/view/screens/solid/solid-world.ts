import { DEVELOPMENT } from '#mode';
import type { AssetHandle } from '../../../core/assets/index.ts';
import type { Addition } from '../../../core/ecs/index.ts';
import { Mat4, Quat, Vec3, type Vec2 } from '../../../core/math/index.ts';
import { fail, suggest } from '../../../core/errors/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import type { Box3, Ray3 } from '../../../core/spatial/index.ts';
import { findInside, namesInside } from '../../../sim/scene/index.ts';
import type { Tick } from '../../../sim/schedule/index.ts';
import { projectionFor, type ScreenPoint, type SolidProjection } from '../../cameras/index.ts';
import type { GameLink } from '../../features/index.ts';
import { ViewWorld, type Surroundings } from '../view-world.ts';
import type { DebugDrawing3 } from './debug-lines.ts';
import type { Frame3, Override3, Picked3, Pose3, Viewport } from './frame3.ts';
import { graphicsOf, guarded, type Graphics } from './graphics.ts';
import { SolidPresenter } from './solid-presenter.ts';
import type { View3 } from './view3.ts';

/** The `frame` that a `view3` is handed. */
export class SolidWorld extends ViewWorld implements Frame3 {
  override readonly solids: SolidPresenter;
  readonly graphics: Graphics;
  readonly debug3: DebugDrawing3;
  readonly #game: GameLink;

  constructor(around: Surroundings) {
    super(around);
    const view = around.view as object as View3;
    const graphics = graphicsOf(view);
    this.#game = around.game;
    this.findKind = around.game.project.rules.findKind;
    this.graphics = guarded(graphics);
    this.solids = new SolidPresenter(this, around, view, graphics);
    this.debug3 = this.solids.lines!;
  }

  override spawn(...parts: (AssetHandle | Addition)[]): Entity {
    const [first, ...additions] = parts as [AssetHandle, ...Addition[]];
    // Of a tick, it needs only `read` beside what any world has.
    const spawnPrefab = first?.kind && this.#game.simulation.content.source.spawnPrefab;
    return spawnPrefab
      ? spawnPrefab(this as object as Tick, first, ...additions)
      : super.spawn(...(parts as Addition[]));
  }

  pick3(point: Readonly<Vec2>): Promise<Picked3 | undefined> {
    return 'isOver' in point && !point.isOver
      ? Promise.resolve(undefined)
      : this.solids.pick(point.x, point.y);
  }

  screenToRay(point: Readonly<Vec2>, player = 0): Ray3 | undefined {
    return this.#projectionFor(player, point)?.ray(point.x, point.y);
  }

  worldToScreen3(point: Readonly<Vec3>, player = 0): ScreenPoint | undefined {
    return this.#projectionFor(player)?.toScreen(point);
  }

  poseOf3(entity: Entity | null, node?: string): Pose3 | undefined {
    const stage = this.solids.stageOf(entity);
    if (!stage) return undefined;
    const part =
      node === undefined
        ? entity!
        : (findInside(stage.world, entity!, node) ??
          fail(
            'node-unknown',
            `The entity has no node "${node}".`,
            DEVELOPMENT && namesInside(stage.world, entity!).length > 0
              ? suggest(node, namesInside(stage.world, entity!))
              : "Give the name of one of its model's nodes.",
          ));
    const pose = { x: 0, y: 0, z: 0, rotation: Quat.create(), scale: Vec3.create() };
    Mat4.decompose(stage.places.matrixOf(part), pose, pose.rotation, pose.scale);
    return pose;
  }

  override3(entity: Entity, override: Override3): void {
    this.solids.stageOf(entity)?.override(entity, override);
  }

  bounds3(): Box3 | undefined {
    return this.solids.bounds();
  }

  viewports(): Viewport[] {
    return this.solids.shots().map(({ projection: { area, screen, viewpoint } }) => ({
      entity: viewpoint.camera ?? null,
      left: area.left / screen.densityX,
      top: area.top / screen.densityY,
      width: area.width / screen.densityX,
      height: area.height / screen.densityY,
    }));
  }

  #projectionFor(player: number, at?: Readonly<Vec2>): SolidProjection | undefined {
    const shots = this.solids.shots();
    return shots.length > 0 ? projectionFor(shots, player, at) : undefined;
  }
}
